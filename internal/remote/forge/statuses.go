package forge

import (
	"cmp"
	"slices"

	"neuralops.ca/preview-operator/internal/model/change"
)

// PastStatus is one of the statuses that a commit has had. A later one has a higher ID.
type PastStatus struct {
	change.Status
	ID int64
}

// NewestStatuses keeps the newest status of each name, in the order of the names.
func NewestStatuses(history []PastStatus, err error) ([]change.Status, error) {
	slices.SortFunc(history, func(a, b PastStatus) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.ID, a.ID)) })
	var newest []change.Status
	for _, past := range slices.CompactFunc(history, func(a, b PastStatus) bool { return a.Name == b.Name }) {
		newest = append(newest, past.Status)
	}
	return newest, err
}
