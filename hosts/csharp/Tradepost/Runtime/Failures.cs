using System;

namespace Tradepost
{
    /// <summary>Why nothing happened: a normal answer to a player.</summary>
    public sealed class Refusal
    {
        internal Refusal(string code, string message)
        {
            Code = code;
            Message = message;
        }

        /// <summary>The stable code, such as <c>cannot_afford</c>, for translation.</summary>
        public string Code { get; }

        /// <summary>The reason in English.</summary>
        public string Message { get; }

        /// <summary>The reason in English.</summary>
        public override string ToString() => Message;
    }

    /// <summary>A shop file or a script is wrong. The message has every problem, with its place and a fix.</summary>
    public sealed class ShopFileException : Exception
    {
        internal ShopFileException(string message) : base(message) { }
    }

    /// <summary>A save is newer, cut or damaged. The shop is as it was.</summary>
    public sealed class SaveException : Exception
    {
        internal SaveException(string message) : base(message) { }
    }
}
