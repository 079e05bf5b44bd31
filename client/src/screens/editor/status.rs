//! The line under the map: its worst trouble, or else how to use the tool.

use super::document::Document;
use crate::context::{Context, Device};
use crate::lang::t;
use crate::paint::Color;
use crate::sketch::{Fault, Tool};
use snake_protocol::rules::{Cell, MAX_SEATS};
use snake_room::MOST_UPLOADED_CELLS;

pub(super) fn describe(fault: Fault, cx: &Context) -> String {
    match fault {
        Fault::LonePortal => t!(cx, "fault-lone-portal"),
        Fault::CrowdedPortal => t!(cx, "fault-crowded-portal"),
        Fault::TouchingPortals => t!(cx, "fault-touching-portals"),
        Fault::BlockedStart => t!(cx, "fault-blocked-start"),
        Fault::TooManyStarts => t!(cx, "fault-too-many-starts", most = MAX_SEATS),
        Fault::NoRoom => t!(cx, "fault-no-room"),
    }
}

/// Why no room would take a sound map, if none would.
pub(super) fn size_warning(document: &Document, cx: &Context) -> Option<String> {
    let cells = document.sketch().grid().area();
    (cells > MOST_UPLOADED_CELLS)
        .then(|| t!(cx, "editor-too-large", cells = cells, most = MOST_UPLOADED_CELLS))
}

/// The words, and their colour. A fault under the cursor comes before any other.
pub(super) fn status(document: &Document, cursor: Cell, tool: Tool, cx: &Context) -> (String, Color) {
    let theme = cx.theme();
    let survey = document.survey();
    if let Some(&(_, fault)) = survey.faults.iter().min_by_key(|&&(cell, _)| cell != cursor) {
        return (describe(fault, cx), theme.danger);
    }
    if let Some(warning) = size_warning(document, cx) {
        return (warning, theme.gold);
    }
    if !survey.cut_off.is_empty() {
        return (t!(cx, "editor-cut-off"), theme.gold);
    }
    let hint = match (tool, cx.device) {
        (Tool::Start, _) => t!(cx, "editor-hint-start"),
        (Tool::Portal, _) => t!(cx, "editor-hint-portal"),
        (Tool::Hazard, _) => t!(cx, "editor-hint-hazard"),
        (Tool::Wall | Tool::Eraser, Device::Keyboard) => t!(cx, "editor-hint-keys"),
        (Tool::Wall | Tool::Eraser, Device::Touch) => t!(cx, "editor-hint-touch"),
        (Tool::Wall | Tool::Eraser, Device::Pad) => t!(cx, "editor-hint-pad"),
    };
    (hint, theme.dim)
}
