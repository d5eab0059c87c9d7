// Reads a count and that many whole numbers, and prints the largest.
#include <stdio.h>

int main(void) {
    int count, largest = 0;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        int number;
        if (scanf("%d", &number) != 1) return 1;
        if (i == 0 || number > largest) largest = number;
    }
    printf("%d\n", largest);
    return 0;
}
