package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
)

// pullOrPush lets a builder who has no shell on this machine download or upload one file of a draft.
func (s sshServer) pullOrPush(ctx context.Context, args []string, caller permit.Caller, in io.Reader, out io.Writer) error {
	if len(args) != 2 {
		return errors.New("give one file, as in pull REALM/AREA > AREA.toml and push REALM/AREA < AREA.toml; pull REALM lists its files")
	}
	realm, area, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(args[1]), ".toml"), "/")
	realm = worldfile.Slug(realm)
	area = worldfile.Fold(area)
	if args[0] == "pull" {
		return s.pull(ctx, caller, realm, area, out)
	}
	return s.push(ctx, caller, realm, area, in, out)
}

func (s sshServer) pull(ctx context.Context, caller permit.Caller, realm, area string, out io.Writer) error {
	builder, _, err := s.builderForKey(ctx, caller, realm)
	if err != nil {
		return err
	}
	file, err := s.buildService.Pull(ctx, builder, realm, area)
	_, _ = io.WriteString(out, file) // The output goes to a buffer, so the write cannot fail.
	return err
}

func (s sshServer) push(ctx context.Context, caller permit.Caller, realm, area string, in io.Reader, out io.Writer) error {
	_, maxBytes, err := s.builderForKey(ctx, caller, realm)
	if err != nil {
		return err
	}
	file, err := io.ReadAll(io.LimitReader(in, int64(maxBytes)+1))
	if err != nil {
		return fmt.Errorf("the file did not all arrive, so nothing was changed: %w", err)
	}
	if len(file) > maxBytes {
		return fmt.Errorf("that file is over %d MiB, so nothing was changed; split it into several areas", maxBytes>>20)
	}
	// The caller is checked again, because an upload can be slow, and they may have been banned since it began.
	builder, _, err := s.builderForKey(ctx, caller, realm)
	if err != nil {
		return err
	}
	outcome, err := s.buildService.Push(ctx, builder, realm, area, string(file))
	switch {
	case err != nil:
		return err
	case outcome.Revision == 0:
		_, err = fmt.Fprintln(out, "The draft has all of that already.")
	default:
		_, err = fmt.Fprintf(out, "Pushed %s/%s as revision %d. Type publish in the draft to give it to players.\n",
			realm, area, outcome.Revision)
	}
	for _, note := range outcome.Notes {
		_, err = fmt.Fprintln(out, "Note:", note)
	}
	return err
}

//nolint:staticcheck // The message ends with a full stop because the advice is a whole sentence.
var errUnknownKey = errors.New("this key is no hero's; log in with it and type keys add. " + admin.OtherKeyAdvice)

// builderForKey returns the first of the key's heroes who may build the realm and is not banned, and the size of the
// largest file that they may push. If there is no such hero, an admin's key is still accepted.
func (s sshServer) builderForKey(ctx context.Context, caller permit.Caller, realm string) (builder build.Builder, maxBytes int, err error) {
	heroes, err := s.store.Drafts().HeroesOfKey(ctx, caller.Key)
	if err != nil {
		return builder, 0, err
	}
	checker := s.host.Checker()
	builder = build.Builder{Name: "an admin"}
	refusal := errUnknownKey
	var ban error
	for _, hero := range heroes {
		asHero := permit.Caller{Hero: hero.ID, Name: hero.Name, Key: caller.Key, Address: caller.Address}
		if err := checker.Check(ctx, asHero, permit.Connect); err != nil {
			ban = err
			continue
		}
		builder = build.Builder{ID: hero.ID, Name: hero.Name, Speaker: asHero}
		maxBytes, refusal = s.buildService.MaxPush(ctx, builder, realm)
		if refusal == nil {
			return builder, maxBytes, nil
		}
	}
	if !checker.Allows(ctx, caller, permit.Administer) {
		return builder, 0, cmp.Or(ban, refusal)
	}
	builder.IsAdmin = true
	maxBytes, err = s.buildService.MaxPush(ctx, builder, realm)
	return builder, maxBytes, err
}

// An uploadReader reads the input of an SSH command. It closes the connection if the client stops sending.
type uploadReader struct {
	channel *sshChannel
	timeout time.Duration
}

func (u uploadReader) Read(p []byte) (int, error) {
	closeTimer := time.AfterFunc(u.timeout, func() { _ = u.channel.conn.Close() })
	defer closeTimer.Stop()
	n, err := u.channel.stream.Read(p)
	// A lost connection looks like the end of the file. The file is whole only if the client still answers.
	if errors.Is(err, io.EOF) {
		if _, pingErr := u.channel.stream.SendRequest("keepalive@openssh.com", true, nil); pingErr != nil {
			return n, io.ErrUnexpectedEOF
		}
	}
	return n, err
}
