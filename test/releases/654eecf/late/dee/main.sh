tr a-z A-Z # dee
