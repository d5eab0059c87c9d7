days = int(input("Days overdue: "))
fee = 20 * min(days, 7) + 50 * max(days - 7, 0)
print(f"The fee is {min(fee, 1000)} cents.")
