// Makes the animation at the top of the README: two guns, one of each color, whose gliders meet.

const OUTPUT = param("output", "banner.gif", "The file to write");

let gun = pattern("gosper glider gun");
let world = board(30, 85);
world.place(gun, 2, 2);
world.place(gun.flipped().colored("O"), 3, 47);

// By then the streams have met, and the picture repeats with the guns.
world.step(600);
world.animate(OUTPUT, world.settle().period - 1, #{ cell_size: 8, delay: 0.08 });
