[M2] (lifeloom)
#R DUOAAAAAAAAAAAAAAAqqqqqqqqqqqqqqqAAAAAAAAAAAAAAA:P4,3
#G 7
#C boundary mirror
#C nodes 13
1 0 1 2 2
2 0 0 0 1
3 0 0 0 2
4 0 0 0 3
5 0 0 0 4
6 0 0 0 5
1 0 0 1 0
2 0 0 7 0
3 0 0 8 0
4 0 0 9 0
5 0 0 10 0
6 0 0 11 0
7 6 12 0 0
