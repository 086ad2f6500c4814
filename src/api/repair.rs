//! `repair`: a textbook local search, move by move.

use super::caps::Cap;
use super::prelude::*;
use crate::ops::{Repair, Repaired};
use crate::solver::local::{LocalSearch, Settings};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// `min-conflicts`: a random queen in conflict goes to her least attacked square. `hill-climbing`:
    /// the best of all moves. `annealing`: a random move, taken by the Metropolis rule.
    #[param(inline, default = "min-conflicts")]
    algorithm: Option<LocalSearch>,
    /// For hill climbing, the most moves in a row that gain nothing.
    #[param(default = 0)]
    sideways: Option<u64>,
    /// How often a run that is stuck or at its `limit` starts again, with every queen at random. A
    /// run still ends after 100,000 steps in all, or `limit` if that is more.
    #[param(default = 0)]
    restarts: Option<u64>,
    /// For annealing, the temperature at the start. By default 0.5, and above n = 8 that times √(8/n).
    #[param(minimum = 0)]
    temperature: Option<f64>,
    /// For annealing, what the temperature is multiplied by after each try. By default 0.9999, and
    /// above n = 8 it is 1 - 0.0001 × (8/n)².
    #[param(minimum = 0, maximum = 1)]
    cooling: Option<f64>,
    /// The most moves tried from each start. It may be up to `max_limit`, which also caps the default
    /// of 10,000. For annealing above n = 8 the default is 10,000 × (n/8)², whatever the cap.
    #[param(value_type = Option<u64>, minimum = 1)]
    limit: Option<String>,
    /// How many runs to sum up. The steps are the first one's. It may be up to `max_limit`.
    #[param(value_type = Option<u64>, minimum = 1, default = 1)]
    runs: Option<String>,
    /// Add the conflicts after each possible first move, for n up to 100.
    #[param(default = false)]
    neighbours: Option<bool>,
    /// Gives the same runs on every CPU. Without it, one below 2^53 is chosen.
    seed: Option<u64>,
}

/// A step, kept and written.
const STEP_BYTES: usize = 250;

impl Operation for Repair {
    fn spec() -> Spec {
        Spec {
            name: "repair",
            id: "repair",
            tag: Tag::Teaching,
            summary: "Run a local search",
            description: "Every row has one queen, and a move takes her along her row. The position \
                is the start, and rows that it leaves empty are filled from the seed. n goes up to 1,000.",
            parameters: with_text(with_position(Parameter::all_of::<Parameters>())),
            body: Body::Position,
            formats: &[Format::Json, Format::Prose],
            answer: Answer::of::<Repaired>("The first run, and a summary of all."),
            reports_progress: false,
            example: "4?columns=1,3,0,0&algorithm=hill-climbing&seed=1",
            easier: "a smaller n or limit, or fewer runs,",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let given: Parameters = request.query.read()?;
        let start = request.position(Cap::fixed(Self::MAX_SIZE.get()))?;
        let count = |number: Option<u64>| number.unwrap_or(0).try_into().unwrap_or(usize::MAX);
        let (algorithm, sideways) = (given.algorithm.unwrap_or_default(), count(given.sideways));
        let n = start.size().get();
        let [warm, slow] = Settings::default_schedule(n);
        let [temperature, cooling] =
            [given.temperature.unwrap_or(warm), given.cooling.unwrap_or(slow)];
        // A client may send the usual values with any search.
        let [usual_temperature, usual_cooling] = Settings::SMALL_SCHEDULE;
        for (name, is_set, taker) in [
            ("sideways", sideways > 0, LocalSearch::HillClimbing),
            (
                "temperature",
                ![warm, usual_temperature].contains(&temperature),
                LocalSearch::Annealing,
            ),
            ("cooling", ![slow, usual_cooling].contains(&cooling), LocalSearch::Annealing),
        ] {
            if is_set && algorithm != taker {
                return Err(Problem::invalid(name, format!("{name} needs algorithm={taker}")));
            }
        }
        let cap = request.caps.on_limit();
        let runs = given.runs.map(|text| cap.read("runs", &text)).transpose()?;
        let repair = Self::new(&start, request.seed_or_random(given.seed))?
            .algorithm(algorithm)
            .sideways(sideways)
            .restarts(count(given.restarts))
            .schedule(temperature, cooling)?
            .runs(runs.unwrap_or(1));
        let repair = match given.limit {
            None if algorithm == LocalSearch::Annealing && n > 8 => repair,
            limit => repair.limit(request.limit_or(limit, Settings::SMALL_LIMIT)?),
        };
        let repair = if given.neighbours == Some(true) { with_neighbours(repair)? } else { repair };
        Ok((repair, request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        let n = self.size.get();
        let table = if self.has_neighbours { 12 * n * n } else { 0 };
        Cost {
            held: 8 * n,
            working: self.settings.most_steps(n).saturating_mul(STEP_BYTES).saturating_add(table),
        }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}

fn with_neighbours(repair: Repair) -> Result<Repair, Problem> {
    repair.neighbours().map_err(|too_large| {
        let detail = format!("with neighbours, {too_large}; no setting raises that");
        Problem::LimitExceeded { parameter: "n", max: too_large.max.get(), detail }
    })
}
