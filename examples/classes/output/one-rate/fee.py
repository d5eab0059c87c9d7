days = int(input("Days overdue: "))
rate = 20 if days <= 7 else 50
print("Fee:", min(rate * days, 1000))
