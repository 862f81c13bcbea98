PROGRAM = target/release/lifeloom

.PHONY: all run test bench ladder figures train scaling crosscheck windows-check fuzz clean

all:
	cargo build --release --locked

run: all
	@$(PROGRAM)

test:
	cargo test --locked

# These need Python with numpy and scipy, and Golly's bgolly. ONLY picks sections: make bench ONLY="engine peers"
bench: all
	python3 tests/bench/bench.py $(ONLY)

ladder: all
	python3 tests/bench/bench.py rungs yardstick

figures: all
	python3 tests/bench/bench.py figures

# This needs numpy. It rewrites the weights of `expert`, and builds again with them.
train: all
	python3 training/train.py $(PROGRAM)
	$(MAKE) all

scaling: all
	python3 tests/bench/scaling.py $(PROGRAM)

crosscheck: all
	python3 tests/crosscheck.py $(PROGRAM)

# This needs Wine, MinGW's gcc, and Rust's x86_64-pc-windows-gnu target or its rust-src.
windows-check: all
	python3 tests/windows/check.py $(PROGRAM)

# This needs cargo-fuzz. ONLY picks targets: make fuzz ONLY=world SECONDS_EACH=600
fuzz:
	tests/fuzz/run $(ONLY)

clean:
	cargo clean
