package game

import "strings"

// Established are the first release's commands, in the order in which they claim
// an abbreviation. It never changes: any later command gives way to a room's exit
// of the same word, and has only the abbreviations that these leave.
var Established = strings.Fields(`attack next auto retire north south east west go look map inventory take drop
	say emote tell reply shout who invite join ignore play again restart score top watch replay
	password keys settings login delete stop help history quit`)
