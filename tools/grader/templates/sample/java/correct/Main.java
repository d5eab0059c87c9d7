// Reads a count and that many whole numbers, and prints the largest.
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt();
        int largest = 0;
        for (int i = 0; i < count; i++) {
            int number = input.nextInt();
            if (i == 0 || number > largest) largest = number;
        }
        System.out.println(largest);
    }
}
