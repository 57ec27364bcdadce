//! Prints the ratios that `docs/pairing-schemes.md` sets targets for, as Markdown.
//!
//! The sides of a ratio run in turn in one process, and the figure is the median of the rounds'
//! ratios. Times are the thread's CPU time, except in the table of threads, which needs two idle
//! cores. mcl has one curve a process, so the benchmark starts itself once for each curve.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::{Duration, Instant};

use bgn_f_cf::{BgnFCf, Ciphertext, Inner};
use hegauge_kit::SourceGroup::{G1, G2};
use hegauge_kit::{Gate, Integer, Job, Phases, Rng, Scheme, SeedableRng, Wire};
use hegauge_pairing::{Curve, Element, FixedBase, Fr, Lines, Miller, Module, pairing};
use libc::{CLOCK_MONOTONIC, CLOCK_THREAD_CPUTIME_ID};
use mcl_she::She;
use pairing_suite::{Draft, in_each_group, integers, rerandomize, setup};
use serde_json::{Value, json};
use two_level::TwoLevel;

const CURVES: [&str; 2] = ["bn254", "bls12-381"];
/// The time for a row of a table, unless its least number of rounds takes longer.
const BUDGET: Duration = Duration::from_millis(400);
const LEAST_ROUNDS: usize = 15;
/// A fast task is repeated until a sample lasts this long.
const SAMPLE: Duration = Duration::from_micros(500);

fn main() {
    if let Some(curve) =
        std::env::args().find(|argument| Curve::names().contains(&argument.as_str()))
    {
        println!("\n### {curve}");
        against_she(&curve);
        against_floor(&curve);
        return on_two_threads(&curve);
    }
    for curve in CURVES {
        assert!(
            Command::new(std::env::current_exe().unwrap()).arg(curve).status().unwrap().success()
        );
    }
}

/// The seconds that each task took, round by round.
struct Race<const N: usize>(Vec<[f64; N]>);

impl<const N: usize> Race<N> {
    fn run(clock: libc::clockid_t, mut tasks: [&mut dyn FnMut(); N]) -> Self {
        let time = |task: &mut dyn FnMut(), repetitions: u32| {
            let start = seconds(clock);
            (0..repetitions).for_each(|_| task());
            (seconds(clock) - start) / f64::from(repetitions)
        };
        let repetitions = tasks.each_mut().map(|task| {
            (0..)
                .map(|log| 1 << log)
                .find(|&count| time(*task, count) * f64::from(count) >= SAMPLE.as_secs_f64())
                .unwrap()
        });
        let (start, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < LEAST_ROUNDS || start.elapsed() < BUDGET {
            let mut round = [0.0; N];
            // No task always goes first.
            for index in (0..N).map(|turn| (turn + rounds.len()) % N) {
                round[index] = time(tasks[index], repetitions[index]);
            }
            rounds.push(round);
        }
        Self(rounds)
    }

    fn median(&self, figure: impl Fn(&[f64; N]) -> f64) -> f64 {
        let mut figures: Vec<_> = self.0.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    }

    fn ratio(&self, over: usize, under: usize) -> f64 {
        self.median(|round| round[over] / round[under])
    }

    /// The cells of the median times.
    fn microseconds(&self) -> String {
        let cell = |index| match self.median(|round| round[index]) * 1e6 {
            short if short < 100.0 => format!("{short:.2}"),
            long => format!("{long:.0}"),
        };
        Vec::from_iter((0..N).map(cell)).join(" | ")
    }
}

fn seconds(clock: libc::clockid_t) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a live timespec.
    assert_eq!(unsafe { libc::clock_gettime(clock, &mut time) }, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

fn verdict(ratio: f64, is_met: bool) -> String {
    format!("{ratio:.2}{}", if is_met { "" } else { " (missed)" })
}

/// A job with its keys, and its inputs and outputs as they arrive.
struct Ready<'a, S: Scheme> {
    phases: Phases<'a, S>,
    pk: S::PublicKey,
    sk: S::SecretKey,
    inputs: Vec<Wire<S::Ciphertext>>,
    outputs: Vec<Wire<S::Ciphertext>>,
}

impl<'a, S: Scheme> Ready<'a, S> {
    fn new(scheme: &'a S, job: &'a Job) -> Self {
        let phases = Phases::new(scheme, job).unwrap();
        let (pk, sk) = phases.keygen().unwrap();
        let transmit = |mut wires: Vec<_>| {
            wires.iter_mut().for_each(|wire| _ = phases.transmit(&pk, wire).unwrap());
            wires
        };
        let inputs = transmit(phases.encrypt(&pk).unwrap());
        let outputs = transmit(phases.evaluate(&pk, &inputs).unwrap());
        Self { phases, pk, sk, inputs, outputs }
    }

    /// Encrypts, evaluates and decrypts, and checks the one output.
    fn whole(&self, expected: &[Integer]) {
        let inputs = self.phases.encrypt(&self.pk).unwrap();
        let outputs = self.phases.evaluate(&self.pk, &inputs).unwrap();
        assert_eq!(self.phases.decrypt(&self.sk, &outputs).unwrap(), [expected]);
    }
}

/// Signed digits of 11 bits have as many entries as she.hpp's unsigned digits of 10.
fn as_much_memory_as_she() -> Value {
    json!({"window": 11})
}

fn against_she(curve: &str) {
    println!(
        "\n| Operation | `two-level`, µs | `mcl-she`, µs | Speed-up | Target |\n|---|--:|--:|--:|--:|"
    );
    let row = |name: &str, target: f64, ours: &mut dyn FnMut(), theirs: &mut dyn FnMut()| {
        let race = Race::run(CLOCK_THREAD_CPUTIME_ID, [ours, theirs]);
        let speed_up = race.ratio(1, 0);
        println!(
            "| {name} | {} | {} | {target:.2} |",
            race.microseconds(),
            verdict(speed_up, speed_up >= target)
        );
    };
    let no_slower = 1.0 / 1.05;
    let both = |draft: &Draft, compare: &dyn Fn(&Ready<TwoLevel>, &Ready<She>)| {
        let jobs = [draft.job(curve, as_much_memory_as_she()), draft.job(curve, json!({}))];
        compare(&Ready::new(&setup(&jobs[0]), &jobs[0]), &Ready::new(&setup(&jobs[1]), &jobs[1]));
    };
    let decryptions = |draft: &Draft, bits: u32, ours: &Ready<TwoLevel>, theirs: &Ready<She>| {
        for (i, (output, group)) in draft.0.outputs.iter().zip(["G1", "G2", "GT"]).enumerate() {
            let ours = || ours.phases.decrypt_output(&ours.sk, output, &ours.outputs[i]).unwrap();
            let theirs =
                || theirs.phases.decrypt_output(&theirs.sk, output, &theirs.outputs[i]).unwrap();
            assert_eq!(ours(), theirs());
            row(
                &format!("decrypt {group}, {bits} bits"),
                no_slower,
                &mut || _ = ours(),
                &mut || _ = theirs(),
            );
        }
    };

    let draft = every_operation();
    both(&draft, &|ours, theirs| {
        row("keygen", no_slower, &mut || _ = ours.phases.keygen(), &mut || {
            _ = theirs.phases.keygen()
        });
        for (input, group) in draft.0.inputs.iter().zip(["G1", "G2"]) {
            let mut ours = || _ = black_box(ours.phases.encrypt_input(&ours.pk, input));
            let mut theirs = || _ = black_box(theirs.phases.encrypt_input(&theirs.pk, input));
            row(&format!("encrypt {group}"), no_slower, &mut ours, &mut theirs);
        }
        for operation in &draft.0.operations {
            let ours = ours.phases.operation(&ours.pk, &ours.inputs, operation).unwrap();
            let theirs = theirs.phases.operation(&theirs.pk, &theirs.inputs, operation).unwrap();
            row(&operation.name, no_slower, &mut || _ = black_box(ours()), &mut || {
                _ = black_box(theirs())
            });
        }
        decryptions(&draft, 12, ours, theirs);
    });

    let draft = in_each_group(None, &[1 << 31], 0, u32::MAX.into());
    both(&draft, &|ours, theirs| decryptions(&draft, 32, ours, theirs));

    let (draft, dot) = inner_product();
    both(&draft, &|ours, theirs| {
        row("inner product of length 256", 1.5, &mut || ours.whole(&dot), &mut || {
            theirs.whole(&dot)
        })
    });
}

fn every_operation() -> Draft {
    let mut draft = Draft::new(None);
    let [x, y, other_x, other_y] =
        [(G1, 57), (G2, 43), (G1, 29), (G2, 31)].map(|(group, m)| draft.input(group, &[m]));
    let z = draft.operation("mul", Gate::Mul { a: x, b: y });
    let other_z = draft.gate(Gate::Mul { a: other_x, b: other_y });
    for (group, a, b) in [("G1", x, other_x), ("G2", y, other_y), ("GT", z, other_z)] {
        draft.operation(&format!("add {group}"), Gate::Add { a, b });
        draft.operation(&format!("sub {group}"), Gate::Sub { a, b });
        draft.operation(&format!("neg {group}"), Gate::Neg { a });
        draft.operation(
            &format!("add_plain {group}"),
            Gate::AddPlain { a, values: integers(&[201]) },
        );
        for k in [3, 201, 0x9e37_79b9] {
            draft.operation(
                &format!("mul_plain {group} by {k}"),
                Gate::MulPlain { a, values: integers(&[k]) },
            );
        }
        draft.operation(&format!("rerandomize {group}"), rerandomize(a));
        if a != z {
            draft.operation(&format!("add {group} to GT"), Gate::Add { a, b: z });
        }
        draft.output(a, 0, 4095);
    }
    draft
}

/// Of two vectors of 256 bytes, with its value.
fn inner_product() -> (Draft, Vec<Integer>) {
    let [x, y] = [151, 83].map(|step| Vec::from_iter((0..256).map(|i| (i * step + 7) % 256)));
    let mut draft = Draft::new(None);
    let (a, b) = (draft.input(G1, &x), draft.input(G2, &y));
    let a = draft.gate(Gate::Mul { a, b });
    let dot = draft.gate(Gate::Sum { a });
    draft.output(dot, 0, 256 * 255 * 255);
    (draft, integers(&[x.iter().zip(&y).map(|(x, y)| x * y).sum()]))
}

/// The floor is made of mcl's Miller loops and final exponentiations, and of the six fixed-base
/// exponentiations of Z. Both masks are 1, which costs the most.
fn against_floor(name: &str) {
    println!(
        "\n| `bgn-f-cf` product | Floor, µs | Tuned, µs | Literal, µs | Tuned / floor | Target | Literal / floor |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    const WINDOW: usize = 8;
    let draft = products_of_bits(1);
    let [tuned, literal] = [false, true].map(|literal| {
        let scheme: BgnFCf = setup(&draft.job(name, json!({"literal": literal, "window": WINDOW})));
        let (pk, _) = scheme.keygen(&mut Rng::seed_from_u64(1)).unwrap();
        (scheme, pk)
    });
    let (curve, rng, pk) = (Curve::select(name).unwrap(), &mut Rng::seed_from_u64(2), &tuned.1);
    let (x, y) = (pk.encrypt_g(&1.into(), rng), pk.encrypt_h(&1.into(), rng));
    let masked = |element: Element| Ciphertext::Masked {
        a: true,
        beta: Arc::new(Inner { element, bound: 1 }),
    };
    let (c, t, two) = (masked(x.into()), masked(y.into()), masked(pk.units.lift(&x.into()).into()));

    let z = pairing(&curve.generators.0, &curve.generators.1);
    let tables = [(); 4].map(|()| {
        FixedBase::new(z.scaled(&Fr::random(curve, rng)), curve.scalar_bits(), WINDOW).unwrap()
    });
    let lines_of_v = Lines::new(&pk.units.v);
    let pairings = |lines: &Lines| {
        let mut miller = Miller::default();
        miller.add_prepared(&x, lines);
        black_box(miller.finish());
    };
    let levels = [
        ("level 2", [&c, &t], (&|| pairings(&Lines::new(&y))) as &dyn Fn()),
        ("level 3, from G1", [&c, &two], &|| pairings(&lines_of_v)),
        ("level 3, from G2", [&t, &two], &|| pairings(&Lines::new(&y))),
        ("level 4", [&two, &two], &|| {}),
    ];
    for (level, [a, b], pairings) in levels {
        let mut floor = || {
            pairings();
            (0..6)
                .for_each(|i| _ = black_box(tables[i % 4].times(&Fr::random(curve, rng).limbs())));
        };
        let [mut tuned, mut literal] = [&tuned, &literal].map(|(scheme, pk)| {
            let mut rng = Rng::seed_from_u64(3);
            move || _ = black_box(scheme.mul(pk, a, b, &mut rng).unwrap())
        });
        let race = Race::run(CLOCK_THREAD_CPUTIME_ID, [&mut floor, &mut tuned, &mut literal]);
        let ratio = race.ratio(1, 0);
        println!(
            "| {level} | {} | {} | 1.25 | {:.1} |",
            race.microseconds(),
            verdict(ratio, ratio <= 1.25),
            race.ratio(2, 0)
        );
    }
}

/// Products of ones, at level 2.
fn products_of_bits(count: usize) -> Draft {
    let mut draft = Draft::new(Some(2));
    let (a, b) = (draft.input(G1, &vec![1; count]), draft.input(G2, &vec![1; count]));
    let product = draft.gate(Gate::Mul { a, b });
    draft.output(product, 0, 1);
    draft
}

/// The machine's own speed-up is that of independent pairings, which share nothing.
fn on_two_threads(curve: &str) {
    fn row<S: Scheme>(name: &str, curve: &str, job: Job, expected: &[Integer]) {
        let other = Job { threads: NonZeroUsize::new(2).unwrap(), ..job.clone() };
        let scheme: S = setup(&job);
        let (one, two) = (Ready::new(&scheme, &job), Ready::new(&scheme, &other));
        let (p, q) = &Curve::select(curve).unwrap().generators;
        let pairings = |threads: usize| {
            let left = AtomicIsize::new(200);
            let work = || {
                while left.fetch_sub(1, Ordering::Relaxed) > 0 {
                    black_box(pairing(p, q));
                }
            };
            std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
        };
        let race = Race::run(
            CLOCK_MONOTONIC,
            [
                &mut || one.whole(expected),
                &mut || two.whole(expected),
                &mut || pairings(1),
                &mut || pairings(2),
            ],
        );
        let speed_up = race.ratio(0, 1);
        println!(
            "| {name} | {} | 1.70 | {:.2} |",
            verdict(speed_up, speed_up >= 1.7),
            race.ratio(2, 3)
        );
    }
    println!(
        "\n| Batch | Speed-up on two threads | Target | The machine's own |\n|---|--:|--:|--:|"
    );
    let (draft, dot) = inner_product();
    row::<TwoLevel>(
        "`two-level`, inner product of length 256",
        curve,
        draft.job(curve, as_much_memory_as_she()),
        &dot,
    );
    row::<BgnFCf>(
        "`bgn-f-cf`, 64 products",
        curve,
        products_of_bits(64).job(curve, json!({})),
        &integers(&[1; 64]),
    );
}
