package term

// Key names a keystroke that is neither text nor Enter.
type Key uint8

// These are the keys that an [Editor] recognises. Two keys with the same effect, such as Up and Ctrl-P, keep separate names so that a
// caller can take one and leave the other.
const (
	noKey Key = iota

	KeyUp
	KeyDown
	KeyRight
	KeyLeft
	KeyShiftUp
	KeyShiftDown
	KeyShiftRight
	KeyShiftLeft
	KeyCtrlUp
	KeyCtrlDown
	KeyCtrlRight
	KeyCtrlLeft

	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyDelete
	KeyBackspace
	KeyTab
	KeyEscape

	KeyAltB
	KeyAltF
	KeyAltD
	KeyAltBackspace
	KeyCtrlA
	KeyCtrlB
	KeyCtrlC
	KeyCtrlD
	KeyCtrlE
	KeyCtrlF
	KeyCtrlK
	KeyCtrlL
	KeyCtrlN
	KeyCtrlP
	KeyCtrlU
	KeyCtrlW
	KeyCtrlT
	KeyCtrlY
)

const (
	esc = 0x1b
	del = 0x7f
)

// controlKeys names the keys that arrive as one control byte.
var controlKeys = [del + 1]Key{
	'A' - '@': KeyCtrlA,
	'B' - '@': KeyCtrlB,
	'C' - '@': KeyCtrlC,
	'D' - '@': KeyCtrlD,
	'E' - '@': KeyCtrlE,
	'F' - '@': KeyCtrlF,
	'K' - '@': KeyCtrlK,
	'L' - '@': KeyCtrlL,
	'N' - '@': KeyCtrlN,
	'P' - '@': KeyCtrlP,
	'T' - '@': KeyCtrlT,
	'Y' - '@': KeyCtrlY,
	'U' - '@': KeyCtrlU,
	'W' - '@': KeyCtrlW,
	'\t':      KeyTab,
	'\b':      KeyBackspace,
	del:       KeyBackspace,
}

// escapeKeys names the keys that arrive as ESC and then a sequence, in the
// dialects of xterm, rxvt, PuTTY and the Linux console.
var escapeKeys = map[string]Key{
	"[A": KeyUp, "[B": KeyDown, "[C": KeyRight, "[D": KeyLeft,
	"OA": KeyUp, "OB": KeyDown, "OC": KeyRight, "OD": KeyLeft,

	"[1;2A": KeyShiftUp, "[1;2B": KeyShiftDown, "[1;2C": KeyShiftRight, "[1;2D": KeyShiftLeft,
	"[a": KeyShiftUp, "[b": KeyShiftDown, "[c": KeyShiftRight, "[d": KeyShiftLeft,

	"[1;5A": KeyCtrlUp, "[1;5B": KeyCtrlDown, "[1;5C": KeyCtrlRight, "[1;5D": KeyCtrlLeft,
	"[1;3C": KeyAltF, "[1;3D": KeyAltB, // Alt-arrows move by words on macOS.

	"[H": KeyHome, "OH": KeyHome, "[1~": KeyHome, "[7~": KeyHome,
	"[F": KeyEnd, "OF": KeyEnd, "[4~": KeyEnd, "[8~": KeyEnd, "Ow": KeyEnd,
	"[3~": KeyDelete, "[5~": KeyPageUp, "[6~": KeyPageDown,

	"Oa": KeyCtrlUp, "Ob": KeyCtrlDown, "Oc": KeyCtrlRight, "Od": KeyCtrlLeft,
	"[5C": KeyCtrlRight, "[5D": KeyCtrlLeft, "O5C": KeyCtrlRight, "O5D": KeyCtrlLeft,
	"[3$": KeyDelete, "[3;2~": KeyDelete, "[3^": KeyAltD, "[3;5~": KeyAltD, "[3;3~": KeyAltD,
	"[1;2H": KeyHome, "[1;5H": KeyHome, "[7$": KeyHome, "[7^": KeyHome,
	"[1;2F": KeyEnd, "[1;5F": KeyEnd, "[8$": KeyEnd, "[8^": KeyEnd,
}

// altKeys names the keys that arrive as ESC and then one byte.
var altKeys = map[byte]Key{'b': KeyAltB, 'f': KeyAltF, 'd': KeyAltD, del: KeyAltBackspace, '\b': KeyAltBackspace}
