args: [absent.txt]
exitCode: 3
