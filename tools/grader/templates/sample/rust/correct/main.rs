// Reads a count and that many whole numbers, and prints the largest.
use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let count = numbers.next().unwrap() as usize;
    let largest = numbers.take(count).max().unwrap();
    println!("{largest}");
}
