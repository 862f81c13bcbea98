let table = trials(4, |i| [#{ x: random() }, [#{ x: random() }, #{ soup: soup(2, 2, 0.5) }], [], soup(4, 4, 0.5).history(1)][i]);
print(table);
