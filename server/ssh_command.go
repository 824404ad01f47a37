package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
)

// runSSHCommand serves ssh HOST COMMAND. Anyone may read the records, and builders their drafts; all else is for admins.
func (s *server) runSSHCommand(ctx context.Context, line string, from permit.Caller, in io.Reader, out io.Writer) error {
	if err := s.host.Judge().Check(ctx, from, permit.Connect); err != nil {
		return err
	}
	if !utf8.ValidString(line) {
		return errors.New("that command is not UTF-8; set your terminal's encoding to UTF-8")
	}
	args := admin.Split(text.Clean(line))
	if len(args) > 0 && args[0] == "admin" {
		args = args[1:]
	}
	if len(args) == 0 || admin.IsCommand(args[0]) || args[0] == "--help" {
		return s.console.Run(ctx, admin.Caller{Caller: from, Via: "ssh"}, args, out)
	}
	if args[0] == "pull" || args[0] == "push" {
		return s.transfer(ctx, args, from, in, out)
	}
	asJSON := slices.Contains(args, "--json")
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--json" })
	command, subject, _ := strings.Cut(strings.Join(args, " "), " ")
	report, err := s.readRecords(ctx, command, subject, from.Key)
	switch {
	case err != nil:
		return err
	case asJSON:
		return json.NewEncoder(out).Encode(report)
	}
	_, err = fmt.Fprintln(out, report)
	return err
}

func (s *server) readRecords(ctx context.Context, command, subject, key string) (fmt.Stringer, error) {
	s.gate.browsing.Lock()
	defer s.gate.browsing.Unlock()
	switch command {
	case "top":
		return records.ReadTop(ctx, s.store, subject, 0, "")
	case "history", "score":
	default:
		return nil, fmt.Errorf("there is no command %q; try top [BOARD], history [NAME] or score [NAME], each with --json, or give none to play", command)
	}
	hero, err := s.store.LastHero(ctx, key)
	if subject != "" {
		hero, err = s.store.HeroNamed(ctx, subject)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, fmt.Errorf("there is no such lasting hero; come with the key of one, or type %s NAME", command)
	case err != nil:
		return nil, err
	case command == "history":
		return records.ReadHistory(ctx, s.store, hero.ID, hero.Name)
	}
	return records.ReadScore(ctx, s.store, hero.ID, hero.Name)
}
