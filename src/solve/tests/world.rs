//! One small world, whose rules, win conditions and level vary.

pub(crate) const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";
pub(crate) const COVER: &str = "all Target on Crate";

/// `level` has its lines parted by spaces, and `~` for a space.
pub(crate) fn script(prelude: &str, rules: &str, win: &str, level: &str) -> String {
    let names = "Background Target Hole Mark Wall Crate Ball West East Shadow Smoke Click";
    let objects: String = names.split(' ').map(|name| format!("{name}\nred\n\n")).collect();
    let level = level.replace(' ', "\n").replace('~', " ");
    format!(
        "{prelude}\n\nOBJECTS\n\n{objects}\
         LEGEND\n. = Background\n# = Wall\nP = East\n* = Crate\nB = Ball\nO = Target\nH = Hole\nM = Mark\n\
         @ = Crate and Target\nPlayer = West or East\nThing = Crate or Ball\nSolid = Wall or Thing or Player\n\n\
         SOUNDS\n\nCOLLISIONLAYERS\nBackground\nTarget, Hole\nMark\nWall, Crate, Ball, West, East\nShadow, Smoke\nClick\n\n\
         RULES\n{rules}\n\nWINCONDITIONS\n{win}\n\nLEVELS\n{level}\n"
    )
}
