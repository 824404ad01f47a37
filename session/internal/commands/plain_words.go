package commands

import (
	"slices"
	"strings"

	"catacomb/internal/content/socials"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// This file has the lines that start with a command's word, and that a player may mean as plain English.

// everydayAdminWords are the admin commands that a player is likely to type with no thought of an admin.
var everydayAdminWords = []string{"kick", "withdraw", "block", "status"}

// AsPlayer returns what a line means if it only looks like an admin's command. It returns any other command unchanged.
func (r *Runner) AsPlayer(c *Command, args, line string) (*Command, string) {
	word, rest := text.CutWord(text.Fold(text.Trim(line)))
	if c != &adminLine || !slices.Contains(everydayAdminWords, word) || r.Console != nil && r.Account.IsAdmin() {
		return c, args
	}
	isInRealm := r.Words.Policy().SavesCharacters
	if score := r.Words.named("score"); word == "status" {
		if score == nil || !isInRealm {
			return c, args
		}
		return score, ""
	}
	if name, _ := text.CutWord(rest); word == "kick" && name != "" && !isInRealm {
		if _, isOnline, err := r.Player.Locate(name); isOnline || err != nil {
			return c, args
		}
	}
	return r.Words.resolveUnknown(word, rest)
}

// everydayWords are commands that are also plain verbs, as in "watch the sea" and "stop crier".
var everydayWords = strings.Fields("stop watch check play help who where eat drink sip throw run travel chat call wake offer can do are")

// Interpret lets a realm answer a line that is no command, or that only starts like one. It reports whether the realm has.
func (r *Runner) Interpret(c *Command, args, line string) (isAnswered bool, err error) {
	word, rest := text.CutWord(text.Fold(text.Trim(line)))
	isUnknown := (c.IsExit || c.Verb != nil && c.Verb.Takes == game.Way && args != "") && !r.Words.MayBeExit(r.Words.Way(args))
	isEveryday := rest != "" && c != r.Words.table.scriptVerb && slices.Contains(everydayWords, word)
	if !isUnknown && !isEveryday || !r.isAtLeisure() {
		return false, nil
	}
	if isCommand, err := r.meansCommand(word, rest); isCommand || err != nil {
		return false, err
	}
	err = r.Player.Act(game.Input{Kind: game.Interpret, Text: line})
	return err == nil && r.Player.At.Intercepted, err
}

// maxWordsToChatWith is enough for "with the old man".
const maxWordsToChatWith = 4

// meansCommand reports whether the rest of a line shows that one of the everydayWords is meant as the command.
// A realm never gets such a line, so that its answers cannot swallow a player's talk, hide the help, or keep them from leaving.
func (r *Runner) meansCommand(word, rest string) (bool, error) {
	words := strings.Fields(rest)
	if len(words) == 0 {
		return false, nil
	}
	switch word {
	case "chat":
		return words[0] != "to" && words[0] != "with" || len(words) > maxWordsToChatWith, nil
	case "play":
		return r.Lobby.NamesGame(rest), nil
	case "help":
		c, topic := r.Words.findHelp(rest)
		return c != nil || topic != nil, nil
	case "watch":
		return r.isOnline(rest)
	case "where":
		return r.isOnline(strings.TrimSuffix(words[len(words)-1], "?"))
	}
	return false, nil
}

func (r *Runner) isOnline(name string) (bool, error) {
	if !r.Words.hasServer {
		return false, nil
	}
	_, isOnline, err := r.Player.Locate(name)
	return isOnline, err
}

// askRealm lets a realm answer for a subject that has no help, as in "help whale". It reports whether the realm has.
func (r *Runner) askRealm(subject string) (isAnswered bool, err error) {
	if !r.isAtLeisure() {
		return false, nil
	}
	err = r.Player.Act(game.Input{Kind: game.Interpret, Text: game.AidVerb + " " + subject})
	return err == nil && r.Player.At.Intercepted, err
}

// NamesFitting is like Names, but leaves out the commands that take no arguments if a line has some.
func (v *Vocabulary) NamesFitting(line string) []string {
	if _, rest := text.CutWord(text.Trim(line)); rest == "" {
		return v.Names()
	}
	return slices.DeleteFunc(v.Names(), func(name string) bool {
		c := v.named(name)
		return c != nil && c.args == ""
	})
}

// isAtLeisure reports whether the hero is in a realm, and could be answered at once.
func (r *Runner) isAtLeisure() bool {
	at := &r.Player.At
	return r.Words.Policy().SavesCharacters && !at.Busy && !at.Fighting && !at.Paused
}

// tell speaks to a hero who is online, or else to a monster in the room, or else leaves word for a hero.
func (r *Runner) tell(args string) error {
	if isAnswered, err := r.addressMonster(args); isAnswered || err != nil {
		return err
	}
	return r.Chat.Tell(args)
}

// addressMonster reports whether a line starts with the name of a monster beside the hero, who has then answered it.
func (r *Runner) addressMonster(line string) (isAnswered bool, err error) {
	p := r.Player
	name, _ := text.CutWord(line)
	if name == "" || !r.isAtLeisure() {
		return false, nil
	}
	if isOnline, err := r.isOnline(name); isOnline || err != nil {
		return false, err
	}
	err = p.Act(game.Input{Kind: game.Address, Text: line})
	return err == nil && p.At.Intercepted, err
}

// ReadsAsTalk reports whether a line that starts with no command was probably meant for other people.
func ReadsAsTalk(line string) bool {
	words := strings.Fields(line)
	isPunctuated := strings.ContainsAny(line, ",!?")
	return len(words) > 1 && (isPunctuated || len(words) > 4 || slices.ContainsFunc(words, socials.IsSmallTalk))
}
