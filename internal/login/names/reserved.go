package names

import (
	"slices"
	"strings"
)

// A new hero cannot take any of these names. A hero who already has one keeps it.
var (
	commandWords = strings.Fields(`help quit exit logout cancel look who new create connect login register
		password settings start play menu commands yes no north south east west`)
	officialNames = strings.Fields(`server system admin administrator sysop operator moderator catacomb
		you all everyone everybody nobody`)
)

// IsCommand reports whether someone who types a name most likely meant it as a command.
func IsCommand(name string) bool { return slices.Contains(commandWords, Key(name)) }

// LooksOfficial reports whether a hero with this name could be mistaken for the server, its staff or the reader.
func LooksOfficial(name string) bool { return slices.Contains(officialNames, LookalikeKey(name)) }
