import "part" as part;
let size = part::K + files("data").len() + ask("More?", |answer| parse_integer(answer, 0, 9));
if file_exists("stop") { return; }
print(trials(2, |i| #{ n: size + read_text("data/a.txt").len() + load("glider").population }).column("n"));
