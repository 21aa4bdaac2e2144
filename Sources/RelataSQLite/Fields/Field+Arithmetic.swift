// Nothing here traps. An integer that overflows compares as the nearest `Double`, and throws if it is selected.
extension Field where Value._Wrapped: ArithmeticValue {
    /// The sum, or nil if the stored value is.
    public static func + (field: Field, value: Value._Wrapped) -> Field {
        field.calculate(field.stored, "+", field.operand(value))
    }

    /// The sum, or nil if the stored value is.
    public static func + (value: Value._Wrapped, field: Field) -> Field {
        field.calculate(field.operand(value), "+", field.stored)
    }

    /// The sum, or nil if the left value is.
    public static func + (left: Field, right: Field<Value._Wrapped>) -> Field {
        left.calculate(left.stored, "+", right.stored)
    }

    /// The sum, or nil if either value is.
    public static func + (left: Field, right: Field<Value._Wrapped?>) -> Field<Value._Wrapped?> {
        left.calculate(left.stored, "+", right.stored)
    }

    /// The difference, or nil if the stored value is.
    public static func - (field: Field, value: Value._Wrapped) -> Field {
        field.calculate(field.stored, "-", field.operand(value))
    }

    /// The difference, or nil if the stored value is.
    public static func - (value: Value._Wrapped, field: Field) -> Field {
        field.calculate(field.operand(value), "-", field.stored)
    }

    /// The difference, or nil if the left value is.
    public static func - (left: Field, right: Field<Value._Wrapped>) -> Field {
        left.calculate(left.stored, "-", right.stored)
    }

    /// The difference, or nil if either value is.
    public static func - (left: Field, right: Field<Value._Wrapped?>) -> Field<Value._Wrapped?> {
        left.calculate(left.stored, "-", right.stored)
    }

    /// The product, or nil if the stored value is.
    public static func * (field: Field, value: Value._Wrapped) -> Field {
        field.calculate(field.stored, "*", field.operand(value))
    }

    /// The product, or nil if the stored value is.
    public static func * (value: Value._Wrapped, field: Field) -> Field {
        field.calculate(field.operand(value), "*", field.stored)
    }

    /// The product, or nil if the left value is.
    public static func * (left: Field, right: Field<Value._Wrapped>) -> Field {
        left.calculate(left.stored, "*", right.stored)
    }

    /// The product, or nil if either value is.
    public static func * (left: Field, right: Field<Value._Wrapped?>) -> Field<Value._Wrapped?> {
        left.calculate(left.stored, "*", right.stored)
    }

    /// The quotient, which for integers is rounded towards zero. It is nil if the stored value is, or if `value` is zero.
    public static func / (field: Field, value: Value._Wrapped) -> Field<Value._Wrapped?> {
        field.divide(field.stored, by: field.operand(value))
    }

    /// The quotient. It is nil if the stored value is nil or zero.
    public static func / (value: Value._Wrapped, field: Field) -> Field<Value._Wrapped?> {
        field.divide(field.operand(value), by: field.stored)
    }

    /// The quotient. It is nil if either value is, or if the right one is zero.
    public static func / <Other>(left: Field, right: Field<Other>) -> Field<Value._Wrapped?>
    where Other._Wrapped == Value._Wrapped {
        left.divide(left.stored, by: right.stored)
    }

    private func operand(_ value: Value._Wrapped) -> Expression {
        guard let datum = try? value._encode() else {
            return .refused(
                StoreError(.unstorableValue, "cannot calculate with '\(property)' and NaN, which SQLite lacks"))
        }
        return .constant(datum)
    }

    private func divide<Result>(_ dividend: Expression, by divisor: Expression) -> Field<Result> {
        // Raw SQL can leave an integer in a column of doubles.
        calculate(Value._Wrapped.Sum.self == Double.self ? .asReal(dividend) : dividend, "/", divisor)
    }

    private func calculate<Result>(_ left: Expression, _ operation: String, _ right: Expression) -> Field<Result> {
        let result = Expression.arithmetic(left, operation, right)
        return derived(Value._Wrapped.self == Float.self ? .call(Connection.floatFunction, [result]) : result)
    }
}
