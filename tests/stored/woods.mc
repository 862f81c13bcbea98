[M2] (lifeloom)
#R Rule-a1edc9c61e83:P4,1
#G 3
#C noise 7
#C nodes 13
#S @RULE Rule-a1edc9c61e83
#S @DIAGRAM
#S version 1
#S states 3
#S neighborhood von neumann
#S radius 1
#S start n3
#S draw 0 0:1 184467440737095520:0
#S draw 0 0:2 184467440737095:1
#S count 2 0:n1 1:2
#S square 0,0 0:n0 1:n2 2:0
#S @STATES
#S 0 empty
#S 1 tree
#S 2 fire
#S @COLORS
#S 0 0 0 0
#S 1 0 160 0
#S 2 255 64 0
1 0 0 2 1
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
