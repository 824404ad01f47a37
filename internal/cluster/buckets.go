package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	membersBucket, heroesBucket = "catacomb-members", "catacomb-heroes"
	// Limits for an account that demands them. A lease takes about 200 bytes.
	membersBytes, heroesBytes = 1 << 20, 32 << 20
	// maxBytesRequired is that demand, which the client has no name for.
	maxBytesRequired jetstream.ErrorCode = 10113
)

// makeBuckets leaves alone any that exist, so an operator can make them with replicas.
func (n *Network) makeBuckets(ctx context.Context) (members, heroes jetstream.KeyValue, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	members, err = n.makeBucket(ctx, membersBucket, membersBytes)
	if err == nil {
		heroes, err = n.makeBucket(ctx, heroesBucket, heroesBytes)
	}
	return members, heroes, err
}

func (n *Network) makeBucket(ctx context.Context, name string, maxBytes int64) (jetstream.KeyValue, error) {
	bucket, err := n.js.KeyValue(ctx, name)
	if !errors.Is(err, jetstream.ErrBucketNotFound) {
		return bucket, err
	}
	bucket, err = n.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name})
	if refusal, is := errors.AsType[*jetstream.APIError](err); is && refusal.ErrorCode == maxBytesRequired {
		bucket, err = n.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, MaxBytes: maxBytes})
		if err != nil {
			name += fmt.Sprintf(" with max_bytes of %d MiB", maxBytes>>20)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("making the bucket %s: %w", name, err)
	}
	return bucket, nil
}

// explain adds to a call's error what NATS has said apart from the call, or what to do.
func (n *Network) explain(err error) error {
	switch denied := n.conn.LastError(); {
	case errors.Is(denied, nats.ErrPermissionViolation):
		return fmt.Errorf("%w (%w); check the NATS user's permissions", err, denied)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("%w; enable JetStream for this account", err)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, nats.ErrNoResponders):
		return fmt.Errorf("%w; start nats-server with -js", err)
	}
	return err
}

// checkServer refuses a NATS that is too old, or that would not carry a whole packet.
func checkServer(version string, maxPayload int64) error {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && (major < 2 || major == 2 && minor < 9) {
		return fmt.Errorf("it is version %s, and the oldest that will do is 2.9", version)
	}
	if needed := int64(maxPacket + 1<<10); maxPayload < needed {
		return fmt.Errorf("its max_payload is %d bytes; raise that to %d KiB or more", maxPayload, needed>>10)
	}
	return nil
}
