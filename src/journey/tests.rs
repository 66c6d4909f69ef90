use super::*;
use crate::engine::{Input, Options};

#[test]
fn wins_lead_through_messages_and_stars_open_sections() {
    let game = crate::compile::game_of(
        "extensions\nOBJECTS\nBackground .\nblack\n\nPlayer p\nred\n\nLEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer\n\
         RULES\n[ right Player ] -> win\n[ left Player ] -> [ left Player ] lose\nWINCONDITIONS\nLEVELS\nmessage Hello\n\n.p.\n\n\
         message Next\n\np..\n\nsection Far\nunlock 2\np...\n",
    );
    let mut journey = Journey::new(&game);
    assert_eq!((journey.here(), journey.place()), (Stop::Message("Hello"), Some((0, 1))));
    assert_eq!([0, 1, 2].map(|level| journey.lock(level)), [None, Some(Lock::Order), Some(Lock::Stars(2))]);
    journey.advance();
    assert_eq!(journey.here(), Stop::Level(0));

    let mut run = Playthrough::new(&game, 0, "1", Options::default());
    assert_eq!(run.start(), Ok(Outcome::On));
    let outcomes = [Input::Left, Input::Undo, Input::Right, Input::Right].map(|input| run.play(input).unwrap());
    assert_eq!(outcomes[2..], [Outcome::Won; 2]);
    assert_eq!(outcomes[..2], [Outcome::Lost, Outcome::On]);
    let mut journey = run.journey;
    assert_eq!((journey.here(), journey.lock(1), journey.totals()), (Stop::Message("Next"), None, (1, 0)));

    journey.go_to_place(2, 5);
    assert_eq!(journey.here(), Stop::Locked(2));
    journey.improve(0, Standing { stars: 2, ..Standing::default() });
    assert_eq!((journey.here(), journey.lock(2)), (Stop::Level(2), None));
    journey.advance();
    assert_eq!((journey.here(), journey.place()), (Stop::End, None));
}
