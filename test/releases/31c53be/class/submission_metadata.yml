submission_1:
  :submitters:
  - :name: ann
    :email: ann@example.edu
  :created_at: 2027-02-05 12:00:00 Z
submission_2:
  :submitters:
  - :name: bob
    :email: bob@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_3:
  :submitters:
  - :name: cy
    :email: cy@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_4:
  :submitters:
  - :name: dee
    :email: dee@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_5:
  :submitters:
  - :name: eve
    :email: eve@example.edu
  :created_at: soon
submission_6:
  :submitters:
  - :name: fay
    :email: fay@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_7:
  :submitters:
  - :name: gus
    :email: gus@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_8:
  :submitters:
  - :name: hal
    :email: hal@example.edu
  :created_at: 2027-02-03 12:00:00 Z
submission_9:
  :submitters:
  - :name: ida
    :email: ida@example.edu
  :created_at: 2027-02-03 12:00:00 Z
