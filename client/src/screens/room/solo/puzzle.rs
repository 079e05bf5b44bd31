//! Help with a solo puzzle: its shortcuts and rows, the par route on the board, and asking for a deal by its number.

use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::GameFrame;
use crate::input::{Input, PadButton, PadPress};
use crate::lang::t;
use crate::menu::{Did, Page, Row, Use};
use crate::paint::{Canvas, Content, Theme};
use crate::screens::room::command::Command;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::{Cell, Direction};
use snake_protocol::wire::{Help, MAX_DEAL, Phase};

/// The help that an input asks for, in a puzzle that has any.
pub(in crate::screens::room) fn help_shortcut(input: &Input, stay: &Stay, cx: &Context) -> Option<Command> {
    let help = match input {
        _ if !stay.session().party().deal.has_help => return None,
        Input::Pad(PadPress { button: PadButton::Boost, .. }) => Help::Undo,
        _ => match input.key().filter(|key| stay.is_shortcut(key, cx))? {
            "U" | "Backspace" => Help::Undo,
            "T" => Help::Retry,
            "H" => return Some(Command::ShowRoute),
            _ => return None,
        },
    };
    Some(Command::Help(help))
}

/// Whether the game is a puzzle that is dealt from a number, and not always the same.
pub(super) fn is_numbered(stay: &Stay) -> bool {
    stay.session().party().deal.has_help
        && stay.game().is_some_and(|game| game.view.rules.seed == 0 && !game.view.rules.daily)
}

/// The deal's number, once the server has told it.
pub(super) fn deal_label(stay: &Stay, cx: &Context) -> Option<String> {
    Some(t!(cx, "deal-number", number = stay.session().party().deal.number?.to_string()))
}

pub(in crate::screens::room) fn help_rows(stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
    let deal = &stay.session().party().deal;
    let mut rows = Vec::new();
    if deal.has_help {
        rows.push(Row::button(Command::Help(Help::Undo), t!(cx, "undo-move")));
    }
    if is_numbered(stay) {
        rows.push(Row::button(Command::Help(Help::Retry), t!(cx, "retry-deal")));
    }
    if deal.has_help && stay.game().is_some_and(|game| game.view.par.is_some()) {
        rows.push(Row::button(Command::ShowRoute, t!(cx, "show-route")));
    }
    if is_numbered(stay) && stay.phase() != Phase::GameOver {
        rows.push(Row::entry(
            Command::ChooseDeal,
            t!(cx, "choose-deal"),
            deal_label(stay, cx).unwrap_or_default(),
        ));
    }
    rows
}

/// Draws the part of a route that the snake has not yet covered, as a line with arrows.
pub(super) fn draw_route(canvas: &mut Canvas, viewport: &Viewport, game: GameFrame, route: &[Cell]) {
    let board = &game.view.board;
    let grid = board.grid();
    let color = viewport.theme.gold;
    let is_on_board = |cell: &Cell| cell.x < grid.width && cell.y < grid.height;
    for pair in route.windows(2).filter(|pair| pair.iter().all(is_on_board)) {
        let Some(way) = Direction::ALL.into_iter().find(|&way| board.passage(pair[0], way) == Some(pair[1]))
        else {
            continue;
        };
        if board.snakes().all(|(_, snake)| !snake.cells.contains(&pair[1])) {
            let edge = viewport.centre(pair[0]) + viewport.way(way) * viewport.cell * 0.42;
            let thickness = (viewport.cell * 0.025).max(1.0);
            for (cell, reach) in [(pair[0], 0.5), (pair[1], -0.5)] {
                let centre = viewport.centre(cell);
                let end = centre + viewport.way(way) * viewport.cell * reach;
                canvas.band([centre, end].map(|point| (point, thickness, color.faded(0.5))));
            }
            canvas.chevron(edge, viewport.way(way), viewport.cell * 0.13, color);
        }
    }
}

/// The number in a deal as people write it, such as `#4,711`.
fn parse_deal(text: &str) -> Option<u32> {
    let digits: String = text.chars().filter(|&it| !it.is_whitespace() && !"#.,".contains(it)).collect();
    digits.parse().ok().filter(|&number| number <= MAX_DEAL)
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Number,
    Deal,
    Back,
}

/// The dialog in which a deal's number is typed.
#[derive(Default)]
pub(in crate::screens::room) struct DealPrompt {
    page: Page<Action>,
    typed: String,
}

impl DealPrompt {
    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        vec![
            Row::note(t!(cx, "deal-note")),
            Row::field(Action::Number, t!(cx, "deal-field"), &self.typed, "4711".into(), 12)
                .holding(Content::Code),
            Row::button(Action::Deal, t!(cx, "deal-it")),
            Row::button(Action::Back, t!(cx, "back")),
        ]
    }

    pub(in crate::screens::room) fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Command> {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Use(Action::Number, Use::Edit(text)) => self.typed = text,
            Did::Back | Did::Use(Action::Back, _) => return Some(Command::CloseMenu),
            Did::Use(..) => match parse_deal(&self.typed) {
                Some(number) => return Some(Command::Help(Help::Deal(number))),
                None => cx.notify(t!(cx, "bad-deal", most = MAX_DEAL.to_string())),
            },
            Did::Nothing => {}
        }
        None
    }

    pub(in crate::screens::room) fn draw(&mut self, canvas: &mut Canvas, theme: &Theme, cx: &Context) {
        self.page.draw_dialog(canvas, &t!(cx, "choose-deal"), &self.rows(cx), theme, cx);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_people_type_it() {
        assert_eq!(["4711", " #4,711 ", "4.711", "004 711"].map(parse_deal), [Some(4711); 4]);
        assert_eq!(["", "-3", "1000000", "seven"].map(parse_deal), [None; 4]);
    }
}
