echo ONE
