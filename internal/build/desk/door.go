package desk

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

// A doorRequest is what a builder has asked of a door. What is empty stays as it is.
type doorRequest struct {
	name, key, state string
	isKeyless        bool
}

var doorStates = []string{"locked", "lock", "unlocked", "closed", "open", "none", "remove"}

// parseDoorRequest takes a word as part of the door's name unless it must mean something else, as in "door with iron bars".
func parseDoorRequest(line string, isItem func(name string) bool) (order doorRequest) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		order.name = unquote(quoted)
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
			order.isKeyless = true
		case slices.Contains(doorStates, word) && !startsName:
			order.state = word
		case keyWord != "":
			key = append(key, typed)
		case isKeyWord(word) && !isLast:
			keyWord = word
		default:
			name = append(name, typed)
		}
	}
	order.key = strings.TrimPrefix(strings.Join(key, " "), "key ")
	mustBeKey := keyWord == "key" || order.name != "" || strings.HasPrefix(order.state, "lock") || slices.Contains(key, "key")
	if order.key != "" && !mustBeKey && !isItem(order.key) {
		name = slices.Concat(name, []string{keyWord}, key)
		order.key = ""
	}
	order.name = cmp.Or(order.name, worldfile.Phrase(strings.Join(name, " ")))
	return order
}

func door(env *Desk, line string) error {
	way, rest, err := cutWay(line, "door north gate key brass key")
	if err != nil {
		return err
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		exit, _, _, err := exitSides(c, env.Room, way)
		if err != nil {
			return "", err
		}
		defer mirrorDoor(c, env.Room, way)
		order := parseDoorRequest(rest, func(name string) bool { return len(c.Search(env.Room.Area, name, native.ItemKind)) > 0 })
		if order.state == "none" || order.state == "remove" {
			*exit = format.Exit{To: exit.To, Description: exit.Description, Hidden: exit.Hidden}
			return "There is now no door " + way + ".", nil
		}
		exit.Door = cmp.Or(format.Phrase(order.name), exit.Door, "door")
		if order.isKeyless {
			exit.Key = format.Ref{}
		}
		if order.key != "" {
			key, err := c.Find(env.Room.Area, order.key, native.ItemKind)
			if err != nil {
				return "", err
			}
			exit.Key = env.Room.RefTo(key)
			order.state = cmp.Or(order.state, "locked")
		}
		if order.state != "" {
			exit.Locked = strings.HasPrefix(order.state, "lock")
			exit.Closed = nil
		}
		if order.state == "open" {
			exit.Closed = new(false)
		}
		return describeDoor(way, exit), nil
	})
}

func describeDoor(way string, exit *format.Exit) string {
	state := "closed"
	if exit.Locked {
		state = "locked"
	} else if exit.Closed != nil && !*exit.Closed {
		state = "open"
	}
	words := fmt.Sprintf("The %s %s is %s, on both sides.", build.WithoutArticle(string(exit.Door)), way, state)
	if exit.Key.ID != "" {
		words += " Its key is " + exit.Key.ID + "."
	}
	return words
}
