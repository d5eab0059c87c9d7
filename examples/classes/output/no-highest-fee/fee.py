days = int(input("Days overdue: "))
if days <= 7:
    print(20 * days)
else:
    print(140 + 50 * (days - 7))
