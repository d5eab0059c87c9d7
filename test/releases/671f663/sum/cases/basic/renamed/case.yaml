stdin: label.in
only: "^Score|-?[0-9]+"
expected:
  stdout: transcript.out
  count.txt: count.out
