package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	membersBucket = "catacomb-members"
	heroesBucket  = "catacomb-heroes"

	// A bucket is given a size limit only if the NATS account requires one. A lease takes about 200 bytes.
	membersBytes = 1 << 20
	heroesBytes  = 32 << 20
	// maxBytesRequired is the error with which NATS requires a size limit. The client library has no name for it.
	maxBytesRequired jetstream.ErrorCode = 10113
)

// makeBuckets creates the buckets that are missing. It leaves existing ones alone, so that an operator can create them
// with replicas.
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
	if apiErr, ok := errors.AsType[*jetstream.APIError](err); ok && apiErr.ErrorCode == maxBytesRequired {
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

// explainError adds advice for the operator to an error. NATS reports a denied permission on the connection and not on
// the call, so explainError looks there too.
func (n *Network) explainError(err error) error {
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

// checkServer returns an error if the NATS server is too old, or would not carry a packet of the largest size.
func checkServer(version string, maxPayload int64) error {
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	isTooOld := major < 2 || major == 2 && minor < 9
	if err == nil && isTooOld {
		return fmt.Errorf("it is version %s, and the oldest that will do is 2.9", version)
	}
	if needed := int64(maxPacket + 1<<10); maxPayload < needed {
		return fmt.Errorf("its max_payload is %d bytes; raise that to %d KiB or more", maxPayload, needed>>10)
	}
	return nil
}

// purgeDeletedLeases regularly removes the markers that deleted leases leave in the buckets, until ctx ends.
func (n *Network) purgeDeletedLeases(ctx context.Context) {
	for sleep(ctx, purgeEvery) {
		heroesErr := n.heroes.PurgeDeletes(ctx)
		membersErr := n.members.PurgeDeletes(ctx)
		if err := errors.Join(heroesErr, membersErr); err != nil && ctx.Err() == nil {
			n.config.Log.Warn("cannot sweep the leases", "error", err)
		}
	}
}
