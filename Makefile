PROGRAM = target/release/lifeloom

.PHONY: all run test bench ladder figures crosscheck clean

all:
	cargo build --release --locked

run: all
	@$(PROGRAM)

test:
	cargo test --locked

# These need Python with numpy, and Golly's bgolly. ONLY picks sections: make bench ONLY="engine peers"
bench: all
	python3 tests/bench/bench.py $(ONLY)

ladder figures: all
	python3 tests/bench/bench.py $@

crosscheck: all
	python3 tests/crosscheck.py $(PROGRAM)

clean:
	cargo clean
