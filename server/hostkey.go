package server

import (
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
)

const hostKeyFile, hostKeySecret = "ssh_host_ed25519_key", "host key"

// hostKey returns the key in PEM. A cluster keeps its first node's in the
// database, so that every gateway presents the same.
func (s *server) hostKey(ctx context.Context) ([]byte, error) {
	if s.hadDatabase {
		warnOfLostHostKey(s.config.Data, s.log)
	}
	key, err := localHostKey(s.config.Data)
	if err == nil && s.config.NATS != "" {
		return s.store.Keep(ctx, hostKeySecret, key)
	}
	return key, err
}

// warnOfLostHostKey is for a directory that has a database, and so has had a key.
func warnOfLostHostKey(dir string, log *slog.Logger) {
	if !exists(dir, hostKeyFile) {
		log.Warn("the host key is missing, so a new one is made, and SSH clients that knew the old one will refuse to connect; restore it and start again",
			"file", filepath.Join(dir, hostKeyFile))
	}
}

// localHostKey reads the data directory's key, making one if there is none.
func localHostKey(dir string) ([]byte, error) {
	path := filepath.Join(dir, hostKeyFile)
	key, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		key, err = makeHostKey(path)
	}
	if err == nil {
		_, err = gossh.ParsePrivateKey(key)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s (%w); restore it, or delete it to have a new one made", path, err)
	}
	return key, nil
}

// makeHostKey writes by way of another name, so that a crash leaves no half of a key.
func makeHostKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return nil, err
	}
	key := pem.EncodeToMemory(block)
	f, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = f.Write(key)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return nil, err
	}
	return key, os.Rename(f.Name(), path)
}
