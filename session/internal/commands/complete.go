package commands

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

// Complete returns the whole lines that Tab could make of a line. The status, which may be nil, names a verb's targets.
func (r *Runner) Complete(line string, status *game.Status) []string {
	word, partial, hasArgument := strings.Cut(line, " ")
	if !hasArgument {
		return completions("", word, r.Words.Names())
	}
	c, _ := r.Words.resolve(word)
	var candidates []string
	switch {
	case c.complete != nil:
		candidates = c.complete(r)
	case status != nil:
		for _, choice := range status.TypedChoices() {
			if verb, args := text.CutWord(choice.Line); verb == c.Name || verb == c.shown {
				candidates = append(candidates, args)
			}
		}
	}
	return completions(word+" ", partial, candidates)
}

func completions(head, partial string, candidates []string) []string {
	var lines []string
	for _, candidate := range candidates {
		if strings.HasPrefix(text.WithoutAccents(strings.ToLower(candidate)), text.WithoutAccents(strings.ToLower(partial))) {
			lines = append(lines, head+candidate)
		}
	}
	return lines
}

func onlineNames(r *Runner) []string  { return r.Chat.OnlineNames() }
func gameNames(r *Runner) []string    { return r.Lobby.GameNames() }
func helpSubjects(r *Runner) []string { return append(r.Words.topicNames(), r.Words.Names()...) }
func boardNames(r *Runner) []string   { return slices.Concat(r.Words.boards(), store.BoardNames()) }
func settingNames(r *Runner) []string { return r.Account.SettingNames() }
func wareNames(r *Runner) []string    { return r.Shop.WareNames() }
