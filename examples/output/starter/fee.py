days = int(input("Days overdue: "))
# TODO: work out the fee in cents, and print it.
