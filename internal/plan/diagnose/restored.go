package diagnose

import (
	"fmt"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// RestoreGaps is what people should know of a preview whose restore is done.
type RestoreGaps struct {
	App     string
	Restore *v1alpha1.RestoreStatus
	// Empty names the databases that have got no data, and Unseeded those whose data keeps their seed scripts from running.
	Empty, Unseeded []string
}

// Finding has no message if there is no gap.
func (g RestoreGaps) Finding() Finding {
	var gaps []string
	if len(g.Empty) > 0 {
		gaps = append(gaps, fmt.Sprintf("Snapshot %s had no data for %s, which started empty. That takes the same volume in both previews.", g.Restore.Snapshot, strings.Join(g.Empty, ", ")))
	}
	if len(g.Unseeded) > 0 {
		gaps = append(gaps, fmt.Sprintf("The seed scripts of %s have not run, since it began with data. To try a change to them, run %s.", strings.Join(g.Unseeded, ", "), g.startEmpty()))
	}
	if g.Restore.Shortfall != "" {
		gaps = append(gaps, fmt.Sprintf("Its data is restored, but the copy could not %s. That needs the baseline Pod Security level.", g.Restore.Shortfall))
	}
	return Finding{Reason: v1alpha1.ReasonAvailable, Message: strings.Join(gaps, " ")}
}

// Explain adds a likely cause to the crash of a database that has never been ready on the snapshot's data.
func (g RestoreGaps) Explain(crash Finding) Finding {
	cause := fmt.Sprintf(" It began with the data of snapshot %s, which another major version may refuse. To do without that, run %s.", g.Restore.Snapshot, g.startEmpty())
	crash.Message, crash.Detail = crash.Message+cause, crash.Detail+cause
	return crash
}

func (g RestoreGaps) startEmpty() string { return "`kubectl preview restart " + g.App + " --empty`" }
