//! Writing a game in Portable Game Notation.

use super::Game;

const LINE_WIDTH: usize = 79;

impl Game {
    /// The game as Chess960 PGN, with the seven required tags, `Variant`, `SetUp` and `FEN`.
    ///
    /// Each of `tags` replaces the tag of its name or is added. `Result` follows the position
    /// unless it is given, as it must be after a resignation. Values are escaped; names keep
    /// only their letters, digits and underscores.
    pub fn pgn(&self, tags: &[(&str, &str)]) -> String {
        let fen = self.start().fen();
        let given_result = tags.iter().rfind(|(name, _)| *name == "Result");
        let result = given_result.map_or_else(|| self.result(), |&(_, result)| result);
        let mut header = vec![
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
            ("Result", result),
            ("Variant", "Chess960"),
            ("SetUp", "1"),
            ("FEN", &fen),
        ];
        for &(name, value) in tags {
            match header.iter_mut().find(|(known, _)| *known == name) {
                Some(tag) => tag.1 = value,
                None => header.push((name, value)),
            }
        }
        let header: String = header.into_iter().map(|(name, value)| tag(name, value)).collect();
        let ending = if ["1-0", "0-1", "1/2-1/2"].contains(&result) { result } else { "*" };
        format!("{header}\n{}\n", wrap(self.numbered_moves().chain([ending.to_owned()])))
    }

    fn result(&self) -> &'static str {
        match self.outcome().map(|outcome| outcome.winner()) {
            None => "*",
            Some(None) => "1/2-1/2",
            Some(Some(winner)) => winner.pick("1-0", "0-1"),
        }
    }

    fn numbered_moves(&self) -> impl Iterator<Item = String> {
        let plies = self.positions.iter().zip(self.san_moves()).enumerate();
        plies.map(|(ply, (position, san))| position.numbered(san, ply == 0))
    }
}

fn tag(name: &str, value: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

fn wrap(items: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + item.len() <= LINE_WIDTH => *line += &format!(" {item}"),
            _ => lines.push(item),
        }
    }
    lines.join("\n")
}
