// Small games in which each thing has a colour of its own, by which a test finds it on the canvas.

export const COLOURS = { player: "#fe0000", crate: "#00fe00", target: "#0000fe", ghost: "#fe00fe" };
export const PUSH = "[ > Player | Crate ] -> [ > Player | > Crate ]";

// On a busy machine a key can seem to be held, so it must be slow to repeat.
export const SHED = `title Shed
key_repeat_interval 30
OBJECTS

Background
#101010

Wall
gray

Player
${COLOURS.player}

Crate
${COLOURS.crate}

Target
${COLOURS.target}

LEGEND

. = Background
# = Wall
P = Player
* = Crate
O = Target

SOUNDS

endlevel 71340203

COLLISIONLAYERS

Background
Target
Player, Wall, Crate

RULES

${PUSH}

WINCONDITIONS

all Target on Crate

LEVELS

########
#P.*..O#
#......#
########

#######
#.....#
#.P*..#
#....O#
#.....#
#######
`;
