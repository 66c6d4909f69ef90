//! What is on show, and what each action does there. A screen reads the `Context`, changes itself, and answers with
//! `Request`s for everything else. It knows nothing of keys, pixels or the player that drives it.

mod action;
mod cards;
mod chooser;
mod context;
mod drag;
mod entries;
mod exits;
mod game;
mod history;
mod menu;
mod resume;
mod round;
mod settings;
mod stack;
mod victory;
mod viewer;
mod way;

pub(crate) use action::{Action, Page, Request, Requests, StartOver, TitleItem};
pub(crate) use cards::Card;
pub(crate) use chooser::{Chooser, Listing};
pub(crate) use context::{Context, Device, Tool};
pub(crate) use drag::takes_drags;
pub(crate) use game::{Playing, Screen, Then};
pub(crate) use menu::Row;
pub(crate) use round::Round;
pub(crate) use settings::SETTINGS;
pub(crate) use stack::{Panel, Screens, Stage};
pub(crate) use victory::{Figure, figures};
pub(crate) use viewer::Viewer;
