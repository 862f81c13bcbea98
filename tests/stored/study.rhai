let side = param("side", 3);
let table = sweep(#{ density: [0.25, 0.5] }, 2, |p| #{ soup: soup(side, side, p.density), x: random(), odd: [1.0 / 0.0, (), #{ a: true }] });
for row in table { print(`${row.density} ${row.x} ${row.odd} ${row.soup}`); }
