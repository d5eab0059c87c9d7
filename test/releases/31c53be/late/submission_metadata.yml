submission_10:
  :submitters:
  - :name: jo
    :email: jo@example.edu
  :created_at: 2027-02-04 12:00:00 Z
