package proxy

// Bytes is the memory that the account is charged for.
func (a *Account) Bytes() int64 { return a.bytes.Load() }

// QuotaAllows is the rule for a total of 1,000 and 640 for each account.
var QuotaAllows = (&quota{total: 1000, perAccount: 640}).allows
