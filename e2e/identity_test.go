//go:build unix

package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"catacomb/internal/store"
)

func TestACertificateIsTheKeyInsideIt(t *testing.T) {
	t.Parallel()
	s, authority, mine := startServer(t), newKey(t), newKey(t)
	sign := func(id string) (fingerprint string) {
		run(t, externalCommand(t, "ssh-keygen", "-q", "-s", authority.private, "-I", id, mine.public), "").ok()
		file, err := os.ReadFile(mine.private + "-cert.pub")
		check(t, err)
		certificate, _, _, _, err := ssh.ParseAuthorizedKey(file)
		check(t, err)
		return ssh.FingerprintSHA256(certificate)
	}
	login := func() string {
		return run(t, s.sshCommand("-T", "-i", mine.private+"-cert.pub", "-i", mine.private), "Ann\nkeys\n").ok()
	}
	first := sign("first")
	contains(t, login(), "Welcome, Ann", mine.fingerprint)

	// The first release stored the certificate's own fingerprint.
	db, err := sql.Open("sqlite", filepath.Join(s.data, store.File)+"?_pragma=busy_timeout(20000)")
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE hero_keys SET fingerprint = $1`, first)
	check(t, err)
	contains(t, login(), "Welcome back, Ann", mine.fingerprint)
	sign("second")
	contains(t, login(), "Welcome back, Ann")
}

func TestAnAdminWithTheWrongKeyIsToldWhyAndAnAnnouncementGoesAsTyped(t *testing.T) {
	t.Parallel()
	boss, other := newKey(t), newKey(t)
	s := startServer(t, "--admin-keys", boss.public)
	stranger := s.ssh("-i", other.private).login("Bob")
	stranger.send("status")
	stranger.expect("only an admin", other.fingerprint, "IdentitiesOnly=yes")
	s.ssh("-i", boss.private).login("Admin").send(`announce Read  "this" -- now`)
	stranger.expect(`[Server] Read  "this" -- now`)
}
