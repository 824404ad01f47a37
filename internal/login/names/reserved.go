package names

import (
	"slices"
	"strings"
)

// No new hero has one of these names. One who already does keeps it.
var (
	triedByNewcomers = strings.Fields(`help quit exit logout cancel look who new create connect login register
		password settings start play menu commands yes no north south east west`)
	passForTheServer = strings.Fields(`server system admin administrator sysop operator moderator catacomb
		you all everyone everybody nobody`)
)

// IsCommand reports whether someone who types a name most likely meant it as a command.
func IsCommand(name string) bool { return slices.Contains(triedByNewcomers, Key(name)) }

// IsOfficial reports whether a hero of that name could be taken for the server, or for its reader.
func IsOfficial(name string) bool { return slices.Contains(passForTheServer, Shape(name)) }
