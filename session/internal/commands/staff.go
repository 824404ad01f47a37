package commands

import (
	"errors"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

const (
	// mortalWord goes before a staff word, to give it the meaning that it has for a player.
	mortalWord = "mortal"
	staffTopic = "staff"
)

// staffVerb returns the verb for staff that a line starts with, or nil. Its word must be whole, and may lack game.StaffPrefix.
func (v *Vocabulary) staffVerb(line string) (verb *game.Verb, args string) {
	word, args := text.CutWord(text.Trim(line))
	word = strings.TrimPrefix(word, game.StaffPrefix)
	isWord := func(name string) bool { return strings.EqualFold(name[len(game.StaffPrefix):], word) }
	for _, verb := range v.table.staff {
		if isWord(verb.Name) || slices.ContainsFunc(verb.Aliases, isWord) {
			return verb, args
		}
	}
	return nil, ""
}

// WithoutMortal drops the word mortal from the start of a line, if a staff word follows it.
func (v *Vocabulary) WithoutMortal(line string) string {
	if word, rest := text.CutWord(text.Trim(line)); strings.EqualFold(word, mortalWord) {
		if verb, _ := v.staffVerb(rest); verb != nil {
			return rest
		}
	}
	return line
}

// mayBeForStaff reports whether a line is likely to run a verb for staff.
func (v *Vocabulary) mayBeForStaff(in conversation.Input) bool {
	if !v.wasStaff || in.Deferred {
		return false
	}
	verb, _ := v.staffVerb(in.Line)
	return verb != nil
}

// StaffInput returns the input that has a zone refuse a staff word to a player, if the word has no other use in their world.
func (v *Vocabulary) StaffInput(word string) (input game.Input, isStaffWord bool) {
	verb, _ := v.staffVerb(word)
	if verb == nil || v.worldUses(word) {
		return game.Input{}, false
	}
	return game.Input{Kind: verb.InputKind()}, true
}

// isStaff asks the database each time, so that a revoke or a change of owner counts at once.
func (r *Runner) isStaff() bool {
	world := r.Words.world
	mayBe := r.Words.table.staff != nil && r.Words.hasServer && r.Player.Hero.Registered && world != nil
	r.Words.wasStaff = mayBe && r.Account.Allows(r.Account.Identity(), permit.ActAsStaff(world.Name, r.Worlds.StorageKey(world)))
	return r.Words.wasStaff
}

// RevealUnlessStaff ends the hiding of an unseen hero who is no longer staff.
func (r *Runner) RevealUnlessStaff() error {
	if !r.Player.At.Unseen || r.isStaff() {
		return nil
	}
	return r.Player.TryAct(game.Input{Kind: game.Reveal, Role: game.Staff})
}

// RunAsStaff runs a line as a verb for staff, if it is one and the hero is staff. The status may be nil.
// The line goes in the audit log first, so that nothing is ever done without a record.
func (r *Runner) RunAsStaff(in conversation.Input, status *game.Status) (isRun bool, err error) {
	p := r.Player
	verb, args := r.Words.staffVerb(in.Line)
	if verb == nil || in.Kind != text.Line || in.Deferred || r.Words.isOffered(in.Line, status) || !r.isStaff() {
		return false, nil
	}
	if p.At.Paused {
		return true, p.Conv.Decline("server_staff_later")
	}
	caller := admin.Caller{Caller: r.Account.Identity(), Via: "game"}
	line := strings.TrimSpace("in " + p.At.Spec.World + ": " + wordOf(verb.Name) + " " + args)
	if err := p.Store.Audit(p.Conv.Ctx, caller.String(), line); err != nil {
		return true, p.StoreFailed("That is not done", err)
	}
	err = p.Act(game.Input{Kind: verb.InputKind(), Text: args, Role: game.Staff})
	if errors.Is(err, player.ErrLater) {
		err = p.Conv.Decline("server_staff_later")
	}
	return true, err
}

// isOffered reports whether a whole line is an exit, a script's verb or one of the hero's buttons, or starts with the realm's own word
// for a command. Such a line keeps that meaning, because otherwise a builder could make a button that uses the powers of
// any admin who presses it.
func (v *Vocabulary) isOffered(line string, status *game.Status) bool {
	line = text.Fold(text.Trim(line))
	isLine := func(c event.Choice) bool { return text.Fold(c.Line) == line }
	isButton := status != nil && slices.ContainsFunc(slices.Concat(status.Offers, status.Choices()), isLine)
	word, _ := text.CutWord(line)
	return isButton || v.hasExit(line) || slices.Contains(v.scriptVerbs, line) || v.table.words.Command(word) != ""
}

func wordOf(name string) string { return strings.TrimPrefix(name, game.StaffPrefix) }

// helpStaff shows staff the help for all their verbs or for one, and reports whether it has.
func (r *Runner) helpStaff(subject string) bool {
	verbs := r.Words.table.staff
	if verb, rest := r.Words.staffVerb(subject); verb != nil && rest == "" {
		verbs = []*game.Verb{verb}
	} else if subject != staffTopic {
		return false
	}
	if !r.isStaff() {
		return false
	}
	conv := r.Player.Conv
	lines := make([]string, 0, 2*len(verbs)+1)
	for _, verb := range verbs {
		usage := strings.TrimSpace(wordOf(verb.Name) + " " + r.Words.translateWords(verb.Args))
		for _, alias := range verb.Aliases {
			usage += " (" + wordOf(alias) + ")"
		}
		lines = append(lines, usage, "  "+conv.Words.Reword("help_staff_"+wordOf(verb.Name), verb.Help))
	}
	lines = append(lines, conv.Words.Text("server_staff_footer"))
	conv.Report(event.Heading(conv.Words.Text("server_staff_heading")), event.Lines(strings.Join(lines, "\n")))
	return true
}
