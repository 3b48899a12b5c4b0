package syntax

// StmtOps is the number of rows in the table of statements.
const StmtOps = StmtOp(len(stmtKinds))
