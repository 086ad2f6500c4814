//! `repair`: a textbook local search, move by move.

use super::caps::Cap;
use super::prelude::*;
use crate::ops::{Repair, Repaired};
use crate::solver::local::{LocalSearch, Settings};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// `min-conflicts` moves a random queen in conflict to the least attacked square of its row.
    /// `hill-climbing` makes the best of all moves. `annealing` tries a random move, and accepts a
    /// worse board with a chance that falls with the temperature.
    #[param(inline, default = "min-conflicts")]
    algorithm: Option<LocalSearch>,
    /// For hill climbing, how many moves in a row may leave the number of conflicts unchanged.
    #[param(default = 0)]
    sideways: Option<u64>,
    /// How many times a run that is stuck or at its `limit` starts again from a random board. A run
    /// still ends after 100,000 steps in all, or after `limit` steps if that is more.
    #[param(default = 0)]
    restarts: Option<u64>,
    /// For annealing, the temperature at the start. The default is 0.5 up to n = 8, and 0.5 ×
    /// √(8/n) above that.
    #[param(minimum = 0)]
    temperature: Option<f64>,
    /// For annealing, the factor by which the temperature is multiplied after each try. The default
    /// is 0.9999 up to n = 8, and 1 - 0.0001 × (8/n)² above that.
    #[param(minimum = 0, maximum = 1)]
    cooling: Option<f64>,
    /// The most moves tried from each start, by default 10,000. For annealing above n = 8 the
    /// default is 10,000 × (n/8)². `max_limit` caps the value and the default of 10,000, but not
    /// annealing's larger default.
    #[param(value_type = Option<u64>, minimum = 1)]
    limit: Option<String>,
    /// How many runs to make and summarise. Only the first run's steps are listed. It may be up to
    /// `max_limit`.
    #[param(value_type = Option<u64>, minimum = 1, default = 1)]
    runs: Option<String>,
    /// Add a table of the number of conflicts after each possible first move, for n up to 100.
    #[param(default = false)]
    neighbours: Option<bool>,
    /// The same seed gives the same runs on every CPU. By default a random seed below 2^53 is
    /// chosen.
    seed: Option<u64>,
}

/// The bytes that it takes to keep a step and write it out.
const STEP_BYTES: usize = 250;

impl Operation for Repair {
    fn spec() -> Spec {
        Spec {
            name: "repair",
            id: "repair",
            tag: Tag::Teaching,
            summary: "Run a local search",
            description: "Every row has one queen, and each move slides a queen along its row. The \
                search starts from the position, whose empty rows are filled at random from the \
                seed. n may be up to 1,000.",
            parameters: with_text(with_position(Parameter::all_of::<Parameters>())),
            body: Body::Position,
            formats: &[Format::Json, Format::Text],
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
        let [default_temperature, default_cooling] = Settings::default_schedule(n);
        let temperature = given.temperature.unwrap_or(default_temperature);
        let cooling = given.cooling.unwrap_or(default_cooling);
        // A client may send the defaults, of this n or of a small board, with any search.
        let [small_temperature, small_cooling] = Settings::SMALL_SCHEDULE;
        let has_temperature = ![default_temperature, small_temperature].contains(&temperature);
        let has_cooling = ![default_cooling, small_cooling].contains(&cooling);
        for (name, is_set, taker) in [
            ("sideways", sideways > 0, LocalSearch::HillClimbing),
            ("temperature", has_temperature, LocalSearch::Annealing),
            ("cooling", has_cooling, LocalSearch::Annealing),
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
