// Reads a count and that many whole numbers, and prints the largest.
#include <iostream>

int main() {
    int count = 0, largest = 0;
    std::cin >> count;
    for (int i = 0; i < count; i++) {
        int number = 0;
        std::cin >> number;
        if (i == 0 || number > largest) largest = number;
    }
    std::cout << largest << "\n";
}
