//! Related games, two copies of each, under random play, edits, moves, copies, kills and full storage, against a model
//! of what each has been told is saved. No win and no attempt may be lost, or show in another game.

use fastrand::Rng;

use super::*;
use crate::fuzzing::fuzz;
use crate::play::progress::Progress;

/// Games draw their levels from so many, so that they share some.
const POOL: usize = 9;

/// A level of the pool. It is won by `>`, and resembles no other.
fn level(number: usize) -> String {
    let wall = "#".repeat(8 + 3 * number);
    format!("{wall}\n{:.<width$}\n{:.<width$}\n{wall}\n\n", "P*O", "", width = wall.len())
}

/// Levels that have been won, and attempts as a level and its moves.
#[derive(Clone, Default)]
struct Played {
    wins: BTreeSet<usize>,
    attempts: BTreeSet<(usize, String)>,
}

impl Played {
    fn extend(&mut self, other: &Self) {
        self.wins.extend(&other.wins);
        self.attempts.extend(other.attempts.iter().cloned());
    }
}

struct File {
    /// Files with the same name here are copies of one game.
    prelude: &'static str,
    location: String,
    levels: Vec<usize>,
    /// What must be there, and all that may be.
    saved: Played,
    possible: Played,
    /// Each with its levels, and what it has played and not yet saved.
    running: [Option<(Rig, Vec<usize>, Played)>; 2],
}

impl File {
    fn new(prelude: &'static str, location: String, levels: Vec<usize>) -> Self {
        Self { prelude, location, levels, saved: Played::default(), possible: Played::default(), running: [None, None] }
    }

    fn opened(&self) -> Opened {
        let script = with_levels(CRATES, &self.levels.iter().copied().map(level).collect::<String>());
        let script = script.replace("title Crates", "").replace("author the pzl project", self.prelude);
        Opened { location: self.location.clone(), ..opened(&script) }
    }

    fn is_signed(&self) -> bool {
        self.prelude.contains("author")
    }

    /// Plays a few moves in one of the two copies, and then leaves it running, hides it, quits it or kills it.
    fn play(&mut self, disk: &Disk, rng: &mut Rng) {
        let (start, levels) = (Start::Title(self.opened()), self.levels.clone());
        let slot = &mut self.running[rng.usize(..2)];
        let (rig, levels, unsaved) = slot.get_or_insert_with(|| {
            let mut rig = Rig::with(start, disk, WINDOW, Seed::Clock);
            rig.player.context.settings.unlock_all = true;
            (rig, levels, Played::default())
        });
        let place = rng.usize(..levels.len());
        rig.send(Event::Focus(true)).keys("l").keys(&"<".repeat(POOL)).keys(&">".repeat(place)).keys("x");
        if rng.u8(..4) == 0 {
            rig.player.start_level(place);
        }
        let wins = rng.u8(..3) == 0;
        rig.keys(if wins { "r>" } else { ["rv>", "rv>>", "rv", "rv>>>z"][rng.usize(..4)] });
        let moves = rig.round().attempt(String::new()).moves.to_string();
        // What an attempt was on its way here has been played on, or won.
        let is_earlier = |(level, old): &(usize, String)| *level == levels[place] && moves.starts_with(old);
        for played in [&mut self.saved, &mut *unsaved].into_iter().filter(|_| wins) {
            played.attempts.retain(|attempt| !is_earlier(attempt));
        }
        unsaved.wins.extend(wins.then_some(levels[place]));
        unsaved.attempts.extend((!wins).then(|| (levels[place], moves.clone())));
        self.possible.extend(unsaved);
        let ending = rng.u8(..5);
        if ending < 3 || wins {
            rig.wait(600).send(Event::Suspend);
            if disk.room.get().is_none() {
                self.saved.extend(&std::mem::take(unsaved));
            }
        }
        if ending.is_multiple_of(2) {
            *slot = None;
        }
    }

    fn check(&self, disk: &Disk, others: &[&Self], story: &[String]) {
        let progress = Progress::open(Rc::new(disk.clone()), &self.opened());
        // A signed game may take a copy from another file of the same game.
        let mut possible = self.possible.clone();
        others
            .iter()
            .filter(|it| self.is_signed() && it.prelude == self.prelude)
            .for_each(|it| possible.extend(&it.possible));
        for (place, &level) in self.levels.iter().enumerate() {
            let context = format!("level {level} of {} after {story:#?}", self.location);
            let solved = progress.record(place).solved;
            assert!(solved || !self.saved.wins.contains(&level), "a win is lost: {context}");
            assert!(!solved || possible.wins.contains(&level), "a win is another's: {context}");
            let found: Vec<String> = progress.attempts(place).iter().map(|it| it.moves.to_string()).collect();
            for (_, moves) in self.saved.attempts.iter().filter(|it| it.0 == level) {
                assert!(found.iter().any(|it| it.starts_with(moves)), "{moves} is lost, for {found:?}: {context}");
            }
            for moves in found {
                assert!(possible.attempts.contains(&(level, moves)), "an attempt is another's: {context}");
            }
        }
    }
}

#[test]
fn fuzz_progress_against_a_model() {
    fuzz(16, |rng| {
        let disk = Disk { is_page: rng.bool(), ..Disk::default() };
        let preludes = ["title Alpha\nauthor Ann", "title Beta\nauthor Ann", "title Alpha", ""];
        let files =
            preludes.into_iter().zip(0..).map(|(it, number)| File::new(it, format!("/{number}"), vec![0, 1, 2]));
        let (mut files, mut story): (Vec<File>, Vec<String>) = (files.collect(), Vec::new());
        // Each has been played, so that none can be taken for another that has been renamed.
        for file in &mut files {
            while file.saved.wins.len() + file.saved.attempts.len() == 0 {
                file.play(&disk, rng);
            }
        }
        for step in 0..40 {
            let (chosen, new_location) = (rng.usize(..files.len()), format!("/{step}-new"));
            let (has_room, file) = (files.len() < 7, &mut files[chosen]);
            let kind = rng.u8(..12);
            story.push(format!("{kind} on {} with {:?}", file.location, file.levels));
            match kind {
                0 => disk.room.set(disk.room.get().xor(Some(rng.usize(..3)))),
                1 | 2 => {
                    let level = rng.usize(..POOL);
                    match file.levels.iter().position(|&it| it == level) {
                        Some(place) if file.levels.len() > 1 => drop(file.levels.remove(place)),
                        Some(_) => {}
                        None => file.levels.insert(rng.usize(..=file.levels.len()), level),
                    }
                }
                // A move or a copy is followed by play, on a disk with room, of the levels as they were last saved.
                3 | 4 if disk.room.get().is_none() && (kind == 3 && !disk.is_page || kind == 4 && has_room) => {
                    let play_and_save = |file: &mut File, rng: &mut Rng| {
                        file.running = [None, None];
                        let before = disk.files();
                        while disk.files() == before {
                            file.play(&disk, rng);
                        }
                        file.running = [None, None];
                    };
                    play_and_save(file, rng);
                    if kind == 3 {
                        disk.gone.borrow_mut().insert(std::mem::replace(&mut file.location, new_location));
                        play_and_save(file, rng);
                    } else {
                        let mut copy = File::new(file.prelude, new_location, file.levels.clone());
                        play_and_save(&mut copy, rng);
                        files.push(copy);
                    }
                }
                _ => file.play(&disk, rng),
            }
            let all: Vec<&File> = files.iter().collect();
            all.iter().for_each(|file| file.check(&disk, &all, &story));
        }
    });
}

/// A hub with a door to a hall, which has a door to a cell. A return leaves a mark.
fn doors() -> String {
    let rules = "[ Player Door ] -> [ Player Mark ]\nlate [ Player Door ] -> link\n[ up Player ] -> goto Yard\n\
                 [ down Player ] -> quit";
    let levels = "section Hub\nlink Door Hall\nP.D.W\n\nsection Yard\nP.E\n\nmessage Back\ngoto Hub\n\
                  section Rooms\nlink Door Cell\nlevel Hall\nDP..E\n\nlevel Cell\nP..E";
    fork("level_select\nallow_undo_level", "", rules, levels)
}

#[test]
fn fuzz_progress_across_links_against_a_model() {
    let opened = opened(&doors());
    fuzz(24, |rng| {
        let disk = Disk::default();
        let open = || {
            let mut rig = Rig::with(Start::Title(opened.clone()), &disk, WINDOW, Seed::Clock);
            rig.player.context.settings.victory_panel = false;
            rig
        };
        let (mut rig, mut story) = (open(), String::new());
        // All that has been solved, and by level the moves of the attempt that was last seen there and is not over.
        let (mut wins, mut sections) = (BTreeSet::new(), BTreeSet::new());
        let mut attempts = std::collections::BTreeMap::<usize, String>::new();
        for _ in 0..120 {
            let key = rng.choice(">>>>><<zzxx^vrlQK".chars().collect::<Vec<_>>()).unwrap();
            story.push(key);
            let before = rig.player.screens.round().map(|round| (round.level(), rig.record(round.level()).won));
            match key {
                'Q' => rig.send(Event::Quit),
                'K' => rig.wait(3100),
                _ => rig.keys(&key.to_string()).wait(600),
            };
            let playing = rig.player.screens.playing().unwrap();
            wins.extend((0..4).filter(|&level| playing.journey.standing(level).solved));
            sections.extend(playing.journey.solved_sections().iter().cloned());
            // A win or a `goto` ends an attempt, and a `quit` does not.
            if let Some((level, _)) = before.filter(|&(level, won)| key != 'v' && rig.record(level).won != won) {
                attempts.remove(&level);
            }
            if let Some(round) = playing.round().filter(|round| round.victory.is_none() && rig.moves() > 0) {
                // Moves that do nothing are saved only with the next that does.
                let changes = round.session.checks.iter().rposition(|&check| check != 0).unwrap_or(0);
                attempts.insert(round.level(), stored::Steps(round.session.log[..changes].to_vec()).to_string());
            }
            if "QK".contains(key) {
                let progress = Progress::open(Rc::new(disk.clone()), &opened);
                assert_eq!(
                    (0..4).filter(|&level| progress.record(level).solved).collect::<BTreeSet<_>>(),
                    wins,
                    "{story}"
                );
                assert!(sections.iter().all(|name| progress.has_solved_section(name)), "{story}");
                for (&level, moves) in &attempts {
                    let found: Vec<String> = progress.attempts(level).iter().map(|it| it.moves.to_string()).collect();
                    assert!(found.iter().any(|it| it.starts_with(moves)), "{moves} is lost, for {found:?}: {story}");
                }
                rig = open();
            }
            rig.assert_hides("has changed");
        }
        best_replays(&disk, &opened)
            .iter()
            .for_each(|(_, replay)| assert_eq!(check_replay(&opened.game, replay), Ok(())));
    });
}

/// Whatever is done, and wherever the process dies, the gems in hand and those that are left add up.
#[test]
fn fuzz_lasting_values_against_a_model() {
    // A win forgets a board, so the only one that can be had leaves its gem behind.
    let script = super::worlds::VAULT.replace("DP**.E", "DP**..").replace("HP*.E", "DEP*.");
    let script = script
        .replace("[ up Player ] -> link", "{level = 1} [ up Player ] -> link")
        .replace("[ > Player | Hatch ] -> goto Cellar", "")
        .replace("{level != 1}", "{level = 2}");
    let script = script.replace("some Player on Exit", "some Player on Exit\nsome Gem");
    let opened = opened(&script);
    let total = |rig: &Rig| {
        let session = &rig.round().session;
        let (game, world) = (session.game(), session.world_left());
        let left = |level: usize| match world.room(game, level).and_then(|room| room.board.as_deref()) {
            _ if level == session.beginning.level => rig.cells_of("gem").len(),
            board => {
                let drawn = &game.levels[level];
                let board =
                    board.map_or(drawn.clone(), |it| crate::journey::checkpoint::board(it, game, drawn).unwrap());
                (0..board.cells.len())
                    .filter(|&cell| crate::journey::names(game, board.objects_at(cell)).contains("gem"))
                    .count()
            }
        };
        rig.counter("gems") as usize + (0..3).map(left).sum::<usize>()
    };
    fuzz(24, |rng| {
        let disk = Disk { is_page: rng.bool(), ..Disk::default() };
        let open = || {
            let mut rig = Rig::with(Start::Title(opened.clone()), &disk, WINDOW, Seed::Clock);
            rig.keys("x").wait(300);
            rig
        };
        let (mut rig, mut story) = (open(), String::new());
        // Every standing since the last that was surely saved.
        let mut possible = vec![(0, 0)];
        for _ in 0..150 {
            let key = rng.choice(">>>>><<<<<^^zzyrqLWKKF".chars().collect::<Vec<_>>()).unwrap();
            story.push(key);
            match key {
                'L' => _ = rig.keys("l<<").keys(&">".repeat(rng.usize(..2))).keys("x"),
                'W' => _ = rig.wait(3100),
                'F' => disk.room.set(disk.room.get().xor(Some(rng.usize(..3)))),
                'K' => {
                    rig = open();
                    let found = (rig.round().level(), rig.counter("gems"));
                    assert!(possible.contains(&found), "{found:?} is none of {possible:?}: {story}");
                    possible = vec![found];
                }
                _ => _ = rig.keys(&key.to_string()),
            }
            if !rig.player.screens.panels.is_empty() {
                rig.keys("~");
            }
            let (round, playing) = (rig.round(), rig.player.screens.playing().unwrap());
            // Only a move in a level that has been chosen makes `continue` lead there.
            if key == 'W'
                && playing.save_at.is_none()
                && round.saved.as_ref().is_some_and(|it| it.played >= playing.progress.placed())
            {
                possible.clear();
            }
            possible.push((round.level(), rig.counter("gems")));
            assert_eq!(total(&rig), 5, "{story}");
        }
    });
}
