days = int(input("How late is the book (0 to 365 days)? "))
fee = 0.0
for day in range(1, days + 1):
    fee += 20 if day <= 7 else 50
print(days, "days cost this many cents:", min(fee, 1000.0))
