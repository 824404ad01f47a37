package olc

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// riddleMark starts the part of a script that the riddle command has written, and may replace.
const riddleMark = "# A riddle.\n"

// riddleIntro starts the paragraph of a room's description that asks the riddle.
const riddleIntro = "A riddle waits for someone to say its answer: "

// riddleCode is the script of a riddle. It looks for whole words, so that "box" is not accepted for "ox". It cuts a
// long speech short, because that would use up the steps that one call may take.
const riddleCode = riddleMark + `def on_say(hero, words):
    words = words[:160].lower()
    for mark in [".", ",", "!", "?", "'", '"']:
        words = words.replace(mark, " ")
    if %s in " " + words + " ":
        %s
`

var (
	withoutMarks = strings.NewReplacer(".", " ", ",", " ", "!", " ", "?", " ", "'", " ", `"`, " ")
	// oldRiddle matches an earlier riddle only to the end of its handler, since a builder may have written more handlers
	// after it.
	oldRiddle   = regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(riddleMark) + `def on_say.*\n(?:(?:[ \t].*)?\n)*`)
	oldQuestion = regexp.MustCompile(`\s*` + riddleIntro + `.*`)
)

var riddleReward = regexp.MustCompile(`(?i)\s+(?:and\s+)?(opens?|unlocks?|gives?)\s+`)

func riddle(env *Env, line string) error {
	question := ""
	if i := strings.LastIndex(line, "?"); i >= 0 {
		question = strings.Trim(line[:i+1], `" `)
		line = strings.TrimLeft(line[i+1:], `" :=`)
	}
	parts := riddleReward.Split(line, -1)
	verbs := riddleReward.FindAllStringSubmatch(line, -1)
	answer := strings.ToLower(build.WithoutArticle(worldfile.Phrase(strings.Trim(parts[0], `"'.,! `))))
	if verbs == nil || answer == "" {
		return build.Refuse("Type riddle ANSWER opens WAY, or riddle ANSWER gives ITEM. " +
			"A question can come first: riddle What pulls the sea? moon opens north.")
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		var lines, effects []string
		for i, verb := range verbs {
			reward := env.openingReward
			if strings.HasPrefix(text.Fold(verb[1]), "give") {
				reward = env.itemReward
			}
			code, effect, err := reward(c, parts[i+1])
			if err != nil {
				return "", err
			}
			lines = append(lines, code...)
			effects = append(effects, effect)
		}
		room := edit.As[format.Room](c.Edit(env.Room))
		others := oldRiddle.ReplaceAllString(string(room.Script)+"\n", "")
		if strings.Contains(others, "def on_say") {
			return "", build.Refuse("This room's script already listens to what is said. Type edit script to change it.")
		}
		others = strings.TrimRight(others, "\n")
		if others != "" {
			others += "\n\n"
		}
		quotedAnswer := strconv.Quote(" " + withoutMarks.Replace(answer) + " ")
		room.Script = format.Script(others + fmt.Sprintf(riddleCode, quotedAnswer, strings.Join(lines, "\n        ")))
		done := fmt.Sprintf("Whoever types say %s here now %s. Type edit script to see how.", answer, text.List(effects, "and"))
		question = worldfile.Phrase(question)
		if question == "" {
			done += " Put the question in the room's description."
		} else if !strings.Contains(string(room.Description), question) {
			rest := oldQuestion.ReplaceAllString(string(room.Description), "")
			room.Description = format.Prose(strings.TrimSpace(rest + "\n\n" + riddleIntro + question))
		}
		return done, nil
	})
}

// openingReward locks an exit from this side, and returns the code that opens it and a description of that effect.
func (env *Env) openingReward(c *build.Change, words string) (code []string, effect string, err error) {
	way, _, err := cutWay(build.WithoutArticle(words), "riddle moon opens north")
	if err != nil {
		return nil, "", err
	}
	exit, far, back, err := exitSides(c, env.Room, way)
	if err != nil {
		return nil, "", err
	}
	exit.Door = cmp.Or(exit.Door, "door")
	exit.Locked = true
	exit.Closed = nil
	mirrorDoor(c, env.Room, way)
	if back != "" && exit.Key.ID == "" && c.Access().Covers(far.Area) {
		// The far side stays unlocked, because a door with no key would shut heroes in.
		exitOf(far, back).Locked = false
	}
	name := build.WithoutArticle(string(exit.Door))
	code = []string{
		"room.open(" + strconv.Quote(way) + ")",
		"room.echo(" + strconv.Quote("That is the answer. The "+name+" swings open.") + ")",
	}
	return code, "opens the locked " + name + " " + way, nil
}

// itemReward returns the code that gives an item to each hero once, and a description of that effect.
func (env *Env) itemReward(c *build.Change, words string) (code []string, effect string, err error) {
	item, err := c.Find(env.Room.Area, words, native.ItemKind)
	flag := strconv.Quote("riddle-" + env.Room.Name)
	return []string{
		"if not hero.flag(" + flag + "):",
		"    hero.set_flag(" + flag + ", True)",
		"    hero.tell(" + strconv.Quote("That is the answer, and there is a reward.") + ")",
		"    hero.give(" + strconv.Quote(env.shortName(item)) + ")",
	}, "is given " + env.shortName(item) + ", once", err
}
