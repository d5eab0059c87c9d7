// Reads a count and that many whole numbers, and prints the largest.
package main

import "fmt"

func main() {
	var count, largest, number int
	fmt.Scan(&count)
	for i := 0; i < count; i++ {
		fmt.Scan(&number)
		if i == 0 || number > largest {
			largest = number
		}
	}
	fmt.Println(largest)
}
