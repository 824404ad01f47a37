package olc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A doorRequest is what a builder has asked for in a door command. An empty field leaves that part of the door as it is.
type doorRequest struct {
	name, key, state string
	isKeyless        bool
}

var doorStates = []string{"locked", "lock", "unlocked", "closed", "open", "none", "remove"}

// parseDoorRequest reads the words of a door command. A word is part of the door's name unless it must mean something
// else, so "door with iron bars" is all a name.
func parseDoorRequest(line string, isItem func(name string) bool) (request doorRequest) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		request.name = unquote(quoted)
		line = line[len(quoted):]
	}
	words := strings.Fields(strings.NewReplacer(",", " ", `"`, "", "=", " ").Replace(line))
	isKeyWord := func(word string) bool { return slices.Contains([]string{"key", "with", "by"}, text.Fold(word)) }
	var name, key []string
	keyWord := ""
	for i, typed := range words {
		word := text.Fold(typed)
		isLast := i == len(words)-1
		startsName := word == "lock" && !isLast && keyWord == "" && !isKeyWord(words[i+1])
		switch {
		case word == "keyless":
			request.isKeyless = true
		case slices.Contains(doorStates, word) && !startsName:
			request.state = word
		case keyWord != "":
			key = append(key, typed)
		case isKeyWord(word) && !isLast:
			keyWord = word
		default:
			name = append(name, typed)
		}
	}
	request.key = strings.TrimPrefix(strings.Join(key, " "), "key ")
	mustBeKey := keyWord == "key" || request.name != "" || strings.HasPrefix(request.state, "lock") || slices.Contains(key, "key")
	if request.key != "" && !mustBeKey && !isItem(request.key) {
		name = slices.Concat(name, []string{keyWord}, key)
		request.key = ""
	}
	request.name = cmp.Or(request.name, worldfile.Phrase(strings.Join(name, " ")))
	return request
}

func door(env *Env, line string) error {
	way, rest, err := cutWay(line, "door north gate key brass key")
	if err != nil {
		return err
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		exit, far, back, err := exitSides(c, env.Room, way)
		if err != nil {
			return "", err
		}
		defer mirrorDoor(c, env.Room, way)
		request := parseDoorRequest(rest, func(name string) bool { return len(c.Search(env.Room.Area, name, native.ItemKind)) > 0 })
		if request.state == "none" || request.state == "remove" {
			*exit = format.Exit{To: exit.To, Description: exit.Description, Hidden: exit.Hidden}
			return "There is now no door " + way + ".", nil
		}
		exit.Door = cmp.Or(format.Phrase(request.name), exit.Door, "door")
		if request.isKeyless {
			exit.Key = format.Ref{}
		}
		if request.key != "" {
			key, err := c.Find(env.Room.Area, request.key, native.ItemKind)
			if err != nil {
				return "", err
			}
			exit.Key = env.Room.RefTo(key)
			request.state = cmp.Or(request.state, "locked")
		}
		if request.state != "" {
			exit.Locked = strings.HasPrefix(request.state, "lock")
			exit.Closed = nil
		}
		if request.state == "open" {
			exit.Closed = new(false)
		}
		if back != "" && !c.Access().Covers(far.Area) {
			return describeDoor(way, exit, "on this side only, since "+far.ID()+" is not in your areas"), nil
		}
		return describeDoor(way, exit, "on both sides"), nil
	})
}

func describeDoor(way string, exit *format.Exit, sides string) string {
	state := "closed"
	if exit.Locked {
		state = "locked"
	} else if exit.Closed != nil && !*exit.Closed {
		state = "open"
	}
	words := fmt.Sprintf("The %s %s is %s, %s.", build.WithoutArticle(string(exit.Door)), way, state, sides)
	if exit.Key.ID != "" {
		words += " Its key is " + exit.Key.ID + "."
	}
	return words
}
