use std::fmt;

use super::{Error, Fault, Game, Input, Level, Play};
use crate::batch::{self, Episode, Outcomes, Rules, Saved, Shape, Task, Threads};
use crate::game::digest;
use crate::source::limits;

/// How many parts of a step each thread has, so that one that is early can take over some of another's.
const PARTS_PER_THREAD: usize = 8;

/// How a [`Batch`] plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchOptions {
    /// An episode is cut short after this many steps. 0, the default, is no limit.
    pub max_steps: u32,
    /// Whether a reward also has the fall in the board's distance from its win conditions.
    pub distance: bool,
    /// It changes nothing but the speed.
    pub threads: usize,
}

impl Default for BatchOptions {
    fn default() -> Self {
        Self { max_steps: 0, distance: false, threads: 1 }
    }
}

/// Many environments, which take one action each at every step.
///
/// An episode ends when its level is won, lost or left, or when its rules run away. The step after that starts the
/// next, and ignores its action. A reward is 1 for a win, less 0.01 for each step. The slices that it lends stay at the
/// same address for as long as it lives.
pub struct Batch {
    rules: Rules,
    /// By place in `Rules::tasks`.
    levels: Vec<(Game, Level)>,
    episodes: Vec<Episode>,
    threads: Threads,
    observations: Vec<u8>,
    rewards: Vec<f32>,
    /// Won, terminated and truncated.
    endings: [Vec<bool>; 3],
}

impl Batch {
    /// The environments take the games in turn, and each episode draws one of its game's levels. They start as after
    /// `reset(Some(0))`.
    pub fn new(games: &[(Game, Vec<Level>)], environments: usize, options: &BatchOptions) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::BadBatch(why));
        if games.is_empty() || games.iter().any(|(_, levels)| levels.is_empty()) {
            return refuse("a batch needs a game, and a level of each game".into());
        }
        if !(games.len()..=limits::ENVIRONMENTS).contains(&environments) {
            return refuse(format!(
                "the number of environments must be from {} to {}",
                games.len(),
                limits::ENVIRONMENTS
            ));
        }
        if !(1..=limits::BATCH_THREADS).contains(&options.threads) {
            return refuse(format!("the number of threads must be from 1 to {}", limits::BATCH_THREADS));
        }
        let levels: Vec<_> =
            games.iter().flat_map(|(game, levels)| levels.iter().map(|it| (game.clone(), it.clone()))).collect();
        let task = |(game, level): &(Game, Level)| Ok(Task::new(&game.game, &*game.board(level)?)?);
        let tasks: Vec<_> = levels.iter().map(task).collect::<Result<_, Error>>()?;
        let shape = tasks.iter().fold(Shape::default(), |shape, task| shape.or(task.shape));
        let largest = tasks.iter().map(Task::bytes).max().unwrap_or(0);
        if (shape.bytes() + largest) as u64 * environments as u64 > limits::BATCH_BYTES {
            return refuse(format!(
                "the batch would take over {} bytes: ask for fewer environments",
                limits::BATCH_BYTES
            ));
        }
        let mut end = 0;
        let games = games.iter().map(|(game, levels)| {
            end += levels.len();
            (end - levels.len()..end, batch::actions(&game.game, shape))
        });
        let rules = Rules {
            games: games.collect(),
            tasks,
            shape,
            max_steps: options.max_steps,
            rewards_distance: options.distance,
        };
        let mut batch = Self {
            episodes: (0..environments).map(|index| Episode::new(&rules, index % rules.games.len())).collect(),
            threads: Threads::new(options.threads.min(environments)),
            observations: vec![0; shape.bytes() * environments],
            rewards: vec![0.0; environments],
            endings: [(); 3].map(|()| vec![false; environments]),
            rules,
            levels,
        };
        batch.reset(Some(0));
        Ok(batch)
    }

    /// Starts a new episode in each environment. `seed` decides all later levels and random choices.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.for_each(|rules, index, episode, out| {
            seed.inspect(|seed| episode.seed(digest((seed, index as u64))));
            episode.reset(rules, out);
            Outcomes::default()
        });
    }

    /// Plays an action in each environment. One that only another game of the batch has does nothing.
    pub fn step<A: Copy + Sync + fmt::Display + TryInto<usize>>(&mut self, actions: &[A]) -> Result<(), Error> {
        let (environments, count) = (self.episodes.len(), self.action_count());
        if actions.len() != environments {
            return Err(Error::BadBatch(format!(
                "there are {} actions for {environments} environments",
                actions.len()
            )));
        }
        let number = |action: A| action.try_into().unwrap_or(usize::MAX);
        if let Some(at) = actions.iter().position(|&action| number(action) >= count) {
            return Err(Error::BadBatch(format!(
                "environment {at} has the action {}, but they are 0 to {}",
                actions[at],
                count - 1
            )));
        }
        self.for_each(|rules, index, episode, out| episode.step(rules, number(actions[index]), out));
        Ok(())
    }

    fn for_each(&mut self, work: impl Fn(&Rules, usize, &mut Episode, &mut [u8]) -> Outcomes + Sync) {
        let Self { rules, episodes, threads, observations, rewards, endings: [won, terminated, truncated], .. } = self;
        let (length, bytes) = (episodes.len().div_ceil(threads.count() * PARTS_PER_THREAD), rules.shape.bytes());
        let endings = won.chunks_mut(length).zip(terminated.chunks_mut(length)).zip(truncated.chunks_mut(length));
        let outputs = observations.chunks_mut(length * bytes).zip(rewards.chunks_mut(length)).zip(endings);
        threads.for_each(episodes.chunks_mut(length).zip(outputs).enumerate(), |(part, (episodes, outputs))| {
            let ((observations, rewards), ((won, terminated), truncated)) = outputs;
            for (at, (episode, out)) in episodes.iter_mut().zip(observations.chunks_exact_mut(bytes)).enumerate() {
                let it = work(rules, part * length + at, episode, out);
                (rewards[at], won[at], terminated[at], truncated[at]) =
                    (it.reward, it.won, it.terminated, it.truncated);
            }
        });
    }

    /// The environments, objects, rows and columns of [`Batch::observations`].
    pub fn shape(&self) -> [usize; 4] {
        let Shape { objects, height, width } = self.rules.shape;
        [self.episodes.len(), objects, height, width]
    }

    /// A plane of 0 and 1 for each object, cropped to the viewport, and padded with 0 to the largest in the batch.
    pub fn observations(&self) -> &[u8] {
        &self.observations
    }

    /// Of the last step.
    pub fn rewards(&self) -> &[f32] {
        &self.rewards
    }

    /// Whether the last step won the level.
    pub fn won(&self) -> &[bool] {
        &self.endings[0]
    }

    /// Whether the last step ended the episode.
    pub fn terminated(&self) -> &[bool] {
        &self.endings[1]
    }

    /// Whether the last step cut the episode short.
    pub fn truncated(&self) -> &[bool] {
        &self.endings[2]
    }

    /// Each environment whose episode has just ended because its rules ran away.
    pub fn faults(&self) -> impl Iterator<Item = (usize, &Fault)> {
        let ended = self.terminated().iter().enumerate().filter(|(_, ended)| **ended);
        ended.filter_map(|(index, _)| Some((index, self.episodes[index].fault.as_deref()?)))
    }

    /// The most that any of the games has.
    pub fn action_count(&self) -> usize {
        self.rules.games.iter().map(|(_, inputs)| inputs.len()).max().unwrap_or(0)
    }

    /// An environment's inputs, by action: up, left, down, right, action, the game's own keys, a tick if it is
    /// realtime, and each mouse event in each cell of an observation. There are none beyond the last environment.
    pub fn inputs(&self, environment: usize) -> &[Input] {
        self.episodes.get(environment).map_or(&[], |episode| &self.rules.games[episode.game].1)
    }

    /// A copy of an environment's position, with the level that it is on.
    pub fn play(&self, environment: usize) -> Option<(Play, &Level)> {
        let episode = self.episodes.get(environment)?;
        let (game, level) = &self.levels[episode.task];
        let mut play = game.set_up(level, episode.engine.seed()).ok()?;
        play.run.engine.skip_opening_inputs();
        play.run.load(&episode.engine.state());
        Some((play, level))
    }

    /// All that decides later steps, for [`Batch::restore`] in the same version of `pzl`.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.episodes.iter().map(Episode::save).collect::<Vec<_>>()).expect("it is plain data")
    }

    /// Goes on from where a batch of the same games, levels and size was saved.
    pub fn restore(&mut self, text: &str) -> Result<(), Error> {
        let saved = serde_json::from_str::<Vec<Saved>>(text).ok().filter(|saved| saved.len() == self.episodes.len());
        let saved = saved.ok_or(Error::ForeignState)?;
        let episodes = self.episodes.iter().zip(&saved).map(|(episode, saved)| episode.restored(&self.rules, saved));
        self.episodes = episodes.collect::<Option<_>>().ok_or(Error::ForeignState)?;
        self.for_each(|rules, _, episode, out| {
            episode.show(rules, out);
            Outcomes::default()
        });
        Ok(())
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Batch").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
