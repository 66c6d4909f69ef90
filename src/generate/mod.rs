//! Proposes levels and keeps those that the solver proves.
