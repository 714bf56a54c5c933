//! A run as steps, each with its moment and its sentence.
