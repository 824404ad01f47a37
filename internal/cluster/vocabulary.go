package cluster

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime"
	"sync"
	"weak"

	"catacomb/internal/game"
)

// decodedVocabularies maps the digest of a vocabulary's JSON to a weak pointer to it. All the heroes of a realm then share one
// vocabulary on a gateway, and so one table of commands, as they do on a single server.
var decodedVocabularies sync.Map

func encodeVocabulary(vocabulary *game.Vocabulary) json.RawMessage {
	// The exported fields of a vocabulary are plain data, so Marshal cannot fail.
	data, _ := json.Marshal(vocabulary)
	return data
}

func decodeVocabulary(data []byte) (*game.Vocabulary, error) {
	digest := sha256.Sum256(data)
	if known, found := decodedVocabularies.Load(digest); found {
		if vocabulary := known.(weak.Pointer[game.Vocabulary]).Value(); vocabulary != nil {
			return vocabulary, nil
		}
	}
	vocabulary := new(game.Vocabulary)
	if err := json.Unmarshal(data, vocabulary); err != nil {
		return nil, fmt.Errorf("reading a vocabulary: %w", err)
	}
	pointer := weak.Make(vocabulary)
	decodedVocabularies.Store(digest, pointer)
	runtime.AddCleanup(vocabulary, func(digest [sha256.Size]byte) { decodedVocabularies.CompareAndDelete(digest, pointer) }, digest)
	return vocabulary, nil
}

// attachVocabulary gives an item's delivery the vocabulary that the item refers to, if any.
func (f *frame) attachVocabulary(it item) (err error) {
	if it.Vocabulary == nil {
		return nil
	}
	index := *it.Vocabulary
	if it.Delivery == nil || index < 0 || index >= len(f.Vocabularies) {
		return fmt.Errorf("a frame has no vocabulary %d", index)
	}
	it.Delivery.Vocabulary, err = decodeVocabulary(f.Vocabularies[index])
	return err
}
